"""Bootstrap patterns and relations from a wordnet (Xu, Kurz, Piskorski and Schmeier 2002).

The terms (step 1) are the run's own. Collocations give terms, relations and patterns of the domain (step 2).
Then each round learns patterns from the known pairs and applies them (steps 3 to 5).
"""

from __future__ import annotations

import logging
from dataclasses import dataclass, field

from ontograft.collocations import KINDS, Collocations, collocation_table
from ontograft.context import Context
from ontograft.evidence import Evidence, Findings, Table
from ontograft.progress import release_memory
from ontograft_plugins._shared.patterns.matcher import Matcher
from ontograft_plugins._shared.patterns.table import Rule, rule_table
from ontograft_plugins.learners import BootstrapOptions, near_synonyms
from ontograft_plugins.learners.collocates import read_collocation
from ontograft_plugins.learners.cues import Cues
from ontograft_plugins.learners.fragments import Fragments
from ontograft_plugins.learners.hypernyms import Hypernyms
from ontograft_plugins.learners.knowledge import Knowledge
from ontograft_plugins.learners.loop import Loop

log = logging.getLogger("ontograft")


@dataclass
class _Harvest:
    evidence: list[Evidence] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    groups: list[tuple[str, ...]] = field(default_factory=list)
    collocations: list[tuple[str | int | float, ...]] = field(default_factory=list)


class Bootstrapper:
    def __init__(self, options: BootstrapOptions) -> None:
        self._options = options

    def learn(self, context: Context) -> Findings:
        harvest = _Harvest()
        for lang, corpus in context.corpora.items():
            if len(corpus):
                self._learn_language(context, lang, harvest)
        tables = {"patterns": rule_table(harvest.rules)}
        if self._options.near_synonyms:
            tables["near-synonyms"] = Table(near_synonyms.COLUMNS, harvest.groups)
        if self._options.collocations:
            tables["collocations"] = Table((*collocation_table({}).columns, "term"), harvest.collocations)
        return Findings(harvest.evidence, tables)

    def _learn_language(self, context: Context, lang: str, harvest: _Harvest) -> None:
        options = self._options
        matcher = Matcher(context.corpora[lang], context.terminology)
        seed = Knowledge(context.wordnets, lang, context.known)
        fragments = Fragments(matcher, seed)
        hypernyms = Hypernyms(fragments)
        loop = Loop(matcher, fragments, options)
        if options.collocations:
            self._use_collocations(loop, hypernyms, harvest)
            release_memory()
        for round in range(1, options.rounds + 1):
            if not loop.learn(round):
                break
        if not loop.rules:
            _explain(lang, any(map(seed.knows, fragments.words)), options)
        harvest.rules += loop.rules
        harvest.evidence += loop.evidence()
        if options.near_synonyms:
            groups = near_synonyms.near_synonyms(matcher, hypernyms)
            placed = near_synonyms.group_evidence(groups, matcher)
            harvest.evidence += [item for item in placed if item.strength >= options.min_precision]
            harvest.groups += near_synonyms.group_rows(groups, matcher)

    def _use_collocations(self, loop: Loop, hypernyms: Hypernyms, harvest: _Harvest) -> None:
        options, matcher = self._options, loop.matcher
        counts = Collocations(matcher.corpus)
        pairs = [
            pair
            for kind in KINDS
            for pair in counts.best(kind, options.measure, options.min_count, options.collocations)
        ]
        for pair, row in zip(
            pairs, collocation_table({matcher.corpus.language.code: pairs}).rows, strict=True
        ):
            term, evidence = read_collocation(pair, counts, matcher.namer.terminology)
            harvest.collocations.append((*row, term))
            harvest.evidence += evidence
        Cues(loop, hypernyms, counts).learn()


def _explain(lang: str, seeded: bool, options: BootstrapOptions) -> None:
    if seeded:
        cause = f"no wording reliably joins {options.min_support} known pairs; add text, or lower min_support"
    else:
        cause = "no wordnet or seed knows any of its nouns; name one under `wordnets` or `seed`"
    log.warning("learned no pattern for the '%s' text: %s", lang, cause)
