"""The genus of a definition whose subject is a title or a headword."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontograft.concepts import Concept, Phrase, Role
from ontograft.context import Context
from ontograft.corpus import Corpus, Tag
from ontograft.evidence import Evidence, Findings, Relation
from ontograft.terms import Terminology
from ontograft_plugins.evidence.genus import Genus, GenusFinder
from ontograft_plugins.evidence.heads import further_heads
from ontograft_plugins.evidence.inventory import Inventory, translation_trust
from ontograft_plugins.evidence.name_index import NameIndex
from ontograft_plugins.evidence.senses import Wordnets
from ontograft_plugins.evidence.setting import settings

STRENGTHS = {"same": 0.9, "head": 0.75, "compound": 0.6, "modifiers": 0.6, "suffix": 0.2}
"""The chance that the headword is a kind of a term that lies in the genus in this way."""
BY_SYNONYM = 0.8
RELATIONAL = 0.85
"""The share that is left for one word before "of", which often names a relation: "the study of"."""
SETTING = 0.25
"""The chance that a thing is part of where it belongs. It may as well be found there, or act on it."""
SEPARATORS = (":", "–", "—", "-", "=")
LONGEST_HEADWORD = 8
SHORT_ENTRY = 12
"""A page of more sentences is an article."""
FEWEST_ENTRIES = 3
"""A document with fewer lines that look like entries is no glossary.

Nor is one whose entries neither come in alphabetical order nor open with an article.
"""
_QUALIFIER = re.compile(r"\s*\([^()]*\)$")


class Entry(NamedTuple):
    """A headword, its keys, and the first token of its definition."""

    concepts: Sequence[Concept]
    keys: tuple[str, ...]
    start: int
    sentences: int = 0
    """The length of the document, if the headword is its title."""


class GlossarySource:
    """Under the title `Bract`, both "A leaf that ..." and "A bract is a leaf that ..." make it a leaf."""

    def find(self, context: Context) -> Findings:
        parents = _Parents(context)
        found: list[Evidence] = []
        for corpus in context.corpora.values():
            finder = GenusFinder(corpus, context.terminology)
            for entries in (titled(corpus, context.terminology), _listed(corpus, context.terminology)):
                read = [(entry, finder.find(entry.start, entry.keys)) for entry in entries]
                # Only where many entries read so is a bare opening phrase taken for a definition.
                is_glossary = 3 * sum(bool(genus and genus.bare) for _, genus in read) > len(read)
                for entry, genus in read:
                    if genus and (not genus.bare or (is_glossary and entry.sentences <= SHORT_ENTRY)):
                        found += parents.evidence(entry, genus, corpus)
                        found += _settings(entry, genus, corpus, context.terminology)
        return Findings(found)


def _settings(entry: Entry, genus: Genus, corpus: Corpus, terminology: Terminology) -> Iterator[Evidence]:
    for place, start, end in (
        settings(corpus, genus.head, terminology) if genus.relation is Relation.IS_A else ()
    ):
        for child in (child for child in entry.concepts if child != place):
            reason = f"the definition of “{child.label}”"
            yield Evidence(
                child, Relation.PART_OF, place, "setting", SETTING, reason, (corpus.quote((start, end)),)
            )


def titled(corpus: Corpus, terminology: Terminology) -> Iterator[Entry]:
    starts = corpus.document_starts.tolist()
    numbers = [number for number, document in enumerate(corpus.documents) if document.title]
    titles = [_QUALIFIER.sub("", corpus.documents[number].title) for number in numbers]
    for number, phrase in zip(numbers, terminology.analyse(corpus.language.code, titles), strict=True):
        if starts[number] < starts[number + 1] and (concepts := terminology.find(phrase.lang, phrase.keys)):
            preferred = [concept for concept in concepts if concept.prefers(phrase)]
            start = starts[number]
            after = int(corpus.sentence_starts[corpus.sentence[start] + 1])
            if after < starts[number + 1] and terminology.phrase(corpus, start, after).keys == phrase.keys:
                start = after  # the text repeats the title as its heading
            sentences = int(corpus.sentence[starts[number + 1] - 1] - corpus.sentence[start]) + 1
            yield Entry(preferred or concepts, phrase.keys, start, sentences)


def _listed(corpus: Corpus, terminology: Terminology) -> Iterator[Entry]:
    """Give the entries of documents that have lines such as `bract: a leaf that ...`."""
    marks = np.flatnonzero(
        np.isin(corpus.form, [corpus.ids[mark] for mark in SEPARATORS if mark in corpus.ids])
    )
    marks = marks[marks + 1 < corpus.sentence_starts[corpus.sentence[marks] + 1]]
    firsts = corpus.sentence_starts[corpus.sentence[marks]]
    likely = (
        (marks > firsts)
        & (marks - firsts <= LONGEST_HEADWORD)
        & (corpus.start[marks + 1] > corpus.end[marks])
    )
    roles = (Role.CLASS,) if terminology.closed else (Role.CLASS, Role.TERM)
    entries: dict[int, list[Entry]] = {}
    for first, mark in zip(firsts[likely].tolist(), marks[likely].tolist(), strict=True):
        number, offset = int(corpus.document[first]), int(corpus.start[first])
        if offset and "\n" not in corpus.documents[number].text[max(offset - 6, 0) : offset]:
            continue
        while first < mark and corpus.tag[first] in (Tag.PUNCT, Tag.SYM):  # a bullet
            first += 1
        concept = terminology.at(corpus, first, mark) if first < mark else None
        if concept and concept.phrases and concept.role in roles:
            entries.setdefault(number, []).append(Entry([concept], concept.phrases[0].keys, mark + 1))
    for found in entries.values():
        ascending = sum(one.keys < other.keys for one, other in pairwise(found))
        with_article = sum(corpus.tag[entry.start] == Tag.DET for entry in found)
        distinct = len({entry.keys for entry in found})
        if min(distinct, max(ascending, with_article)) >= max(FEWEST_ENTRIES, 0.75 * len(found)):
            yield from found


class _Parents:
    """Turns a genus into evidence for the terms that it names or holds."""

    def __init__(self, context: Context) -> None:
        self._context, self._terminology = context, context.terminology
        self._wordnets = Wordnets(context.wordnets)

    @cached_property
    def _index(self) -> NameIndex:
        concepts = Inventory(self._context).concepts
        heads = further_heads(concepts, self._context) if self._terminology.closed else []
        return NameIndex([*concepts, *heads], self._context.corpora)

    def evidence(self, entry: Entry, genus: Genus, corpus: Corpus) -> Iterator[Evidence]:
        strengths: dict[Concept, float] = {}
        for phrase, share in self._readings(genus, corpus):
            for name, way in self._index.within(phrase, entry.concepts[0]):
                strength = STRENGTHS[way] * share * (1 if name.preferred else BY_SYNONYM)
                strengths[name.concept] = max(strengths.get(name.concept, 0.0), strength)
        head = (
            None
            if strengths or self._terminology.closed
            else self._terminology.at(corpus, genus.head, genus.head + 1)
        )
        if head:
            strengths[head] = STRENGTHS["head"] * (RELATIONAL if len(genus.ends) > 1 else 1)
        quotes = (corpus.quote((genus.start, genus.ends[0])),)
        for child in entry.concepts:
            trust, reason = (
                translation_trust(child, corpus.language.code),
                f"the definition of “{child.label}”",
            )
            for parent, strength in strengths.items():
                if parent.role is not Role.INDIVIDUAL:
                    yield Evidence(
                        child, genus.relation, parent, "genus", round(strength * trust, 3), reason, quotes
                    )

    def _readings(self, genus: Genus, corpus: Corpus) -> Iterator[tuple[Phrase, float]]:
        """Give the phrases that may be the genus, and how far each is to be trusted."""
        start, end = genus.start, genus.ends[0]
        plain, *longer = (self._terminology.phrase(corpus, start, end) for end in genus.ends)
        if not plain.keys:
            return
        yield plain, RELATIONAL if longer and len(plain.keys) == 1 else 1
        commas = [at for at in range(start, genus.head) if corpus.strings[corpus.form[at]] == ","]
        if commas:  # "a small, woody plant"
            yield self._terminology.phrase(corpus, commas[-1] + 1, end), 1
        # "A nerve of the facial nerve" is no facial nerve.
        yield from ((phrase, 1) for phrase in longer if phrase.keys.count(phrase.keys[phrase.head]) == 1)
        if genus.head == end - 1 > start:  # in "oak tree" and "xylem tissue", the head only names the sort
            front, last = (
                self._terminology.phrase(corpus, start, end - 1),
                self._terminology.phrase(corpus, end - 1, end),
            )
            if (
                front.keys
                and last.keys
                and self._wordnets.is_kind(self._terminology.phrase(corpus, end - 2, end - 1), last)
            ):
                yield front, 1
