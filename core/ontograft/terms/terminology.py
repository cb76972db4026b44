"""The concepts of a run, and the ways to get from text to them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ontograft.concepts import Concept, Origin, Phrase, Role
from ontograft.corpus import Corpus, Spans
from ontograft.evidence import Table
from ontograft.protocols import Preprocessor
from ontograft.terms.analysis import analyse, spelling_of
from ontograft.terms.ids import concept_id
from ontograft.terms.phrases import PhraseReader
from ontograft.terms.ranking import Ranking
from ontograft.terms.words import spell


class Terminology:
    """`concepts` are the run's terms, best first. It is `closed` if the user gave them."""

    def __init__(
        self,
        concepts: Sequence[Concept],
        closed: bool,
        rankings: Mapping[str, Ranking],
        spellings: Mapping[str, Mapping[str, Sequence[str]]],
        preprocessor: Preprocessor,
    ) -> None:
        self.concepts, self.closed = concepts, closed
        self._rankings, self._preprocessor = rankings, preprocessor
        positions = {concept.id: at for at, concept in enumerate(concepts)}
        self._index = {
            lang: {spelling: [positions[id] for id in ids] for spelling, ids in found.items()}
            for lang, found in spellings.items()
        }
        self._fresh: dict[tuple[str, str], Concept | None] = {}

    @cached_property
    def mentions(self) -> Mapping[str, Spans]:
        """The longest matches in each language's text, labelled with their concept's place in `concepts`.

        A label that several concepts share counts for the first whose preferred label it is. Verbs have none.
        """
        mentions = {}
        for lang, index in self._index.items():
            found = self._rankings[lang].spot(list(index))
            positions = np.array([sharing[0] for sharing in index.values()], np.int32)
            mentions[lang] = Spans(found.start, found.end, positions[found.label])
        return mentions

    @cached_property
    def tables(self) -> Mapping[str, Table]:
        """The scorer's own tables, with the rows of all languages."""
        tables: dict[str, Table] = {}
        for ranking in self._rankings.values():
            for name, (columns, rows) in ranking.tables().items():
                tables[name] = Table(columns, [*tables[name].rows, *rows] if name in tables else rows)
        return tables

    def find(self, lang: str, keys: Sequence[str]) -> tuple[Concept, ...]:
        """Give the concepts that have a label with these keys."""
        if lang not in self._index:
            return ()
        return tuple(
            self.concepts[at] for at in self._index[lang].get(spell(keys, self._rankings[lang].rules), ())
        )

    def at(self, corpus: Corpus, start: int, end: int) -> Concept | None:
        """Give the concept, known or fresh, that exactly these tokens name; None if they are no term."""
        lang = corpus.language.code
        words = self._rankings[lang].words
        first, start, end = words.first.data, start + corpus.offset, end + corpus.offset
        left = bisect_left(first, start)
        right = bisect_left(first, end, left, min(left + end - start, len(words)))
        if end <= start or first[left] != start or first[right] != end:
            return None
        return self._named(lang, words.spelling(left, right))

    def phrase(self, corpus: Corpus, start: int, end: int) -> Phrase:
        """Give these tokens as a phrase, as they are written."""
        reader = self._rankings[corpus.language.code].reader
        return (reader if reader.corpus is corpus else PhraseReader(corpus)).phrase(start, end)

    def analyse(self, lang: str, texts: Sequence[str]) -> list[Phrase]:
        """Analyse labels. One call for many is much quicker than one for each."""
        return analyse(texts, self._rankings[lang].words.corpus.language, self._preprocessor)

    def concept(self, phrase: Phrase) -> Concept:
        """Give the concept that a phrase names: the known one, or else a new one whose origin is `ADDED`."""
        spelling = spelling_of(phrase, self._rankings[phrase.lang])
        found = self._named(phrase.lang, spelling)
        if found is None:
            id = concept_id(phrase.lang, spelling)
            return Concept(
                id, {phrase.lang: phrase.text}, role=Role.TERM, origin=Origin.ADDED, phrases=(phrase,)
            )
        return found if spelling in self._index[phrase.lang] else replace(found, origin=Origin.ADDED)

    def _named(self, lang: str, spelling: str) -> Concept | None:
        if known := self._index[lang].get(spelling):
            return self.concepts[known[0]]
        if (lang, spelling) not in self._fresh:
            ranking = self._rankings[lang]
            number = ranking.number(spelling)
            self._fresh[lang, spelling] = None if number is None else ranking.concept(number)
        return self._fresh[lang, spelling]
