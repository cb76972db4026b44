"""Evidence from wordings that show a relation (after Hearst 1992): definitions, examples, lists."""

from dataclasses import replace
from itertools import chain

from ontograft.context import Context
from ontograft.corpus import Corpus
from ontograft.evidence import Evidence, Findings, Relation
from ontograft_plugins._shared.patterns.claims import as_evidence
from ontograft_plugins._shared.patterns.lists import Listing, listings, sibling_evidence
from ontograft_plugins._shared.patterns.matcher import Claim, Matcher, named_kinds
from ontograft_plugins._shared.patterns.table import Rule, built_in_rules, read_rules
from ontograft_plugins.evidence.inventory import translation_trust
from ontograft_plugins.evidence.pattern_options import PatternOptions


class PatternSource:
    """Applies the user's patterns and each language's own."""

    def __init__(self, options: PatternOptions) -> None:
        self._options = options
        self._rules = [rule for path in options.files for rule in read_rules(path)]

    def find(self, context: Context) -> Findings:
        evidence: list[Evidence] = []
        for lang, corpus in context.corpora.items():
            if not len(corpus):
                continue
            rules = [rule for rule in self._rules if rule.lang in ("", lang)]
            if self._options.built_in:
                rules += built_in_rules(corpus.language)
            claims, listed = self._read(corpus, rules, context)
            evidence += (_trusted(item, lang) for item in as_evidence(claims, corpus))
            evidence += sibling_evidence(listed, corpus, context.terminology.concepts)
        return Findings([item for item in evidence if item.strength >= self._options.min_strength])

    def _read(self, corpus: Corpus, rules: list[Rule], context: Context) -> tuple[list[Claim], list[Listing]]:
        """Match shard by shard, which takes less memory and lets the run's jobs share the work."""
        terminology, lang, cuts = context.terminology, corpus.language.code, corpus.cuts()
        # These are worked out once, and not by each job.
        kinds, _ = named_kinds(lang, terminology), terminology.mentions
        for label in sorted({rule.pattern.kind for rule in rules} - {""}):
            kinds(label)

        def read(number: int) -> tuple[list[Claim], list[Listing]]:
            part = corpus.part(cuts[number])
            matcher = Matcher(part, terminology, kinds)
            claims = [claim.moved(part.offset) for claim in matcher.apply(rules)]
            return claims, listings(matcher) if self._options.lists else []

        claims, listed = zip(*context.workers.share(read, len(cuts)), strict=True)
        return list(chain.from_iterable(claims)), list(chain.from_iterable(listed))


def _trusted(evidence: Evidence, lang: str) -> Evidence:
    trust = translation_trust(evidence.subject, lang) if evidence.relation is Relation.IS_A else 1
    return evidence if trust == 1 else replace(evidence, strength=round(evidence.strength * trust, 3))
