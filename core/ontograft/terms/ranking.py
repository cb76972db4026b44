"""One language's scored candidates, and the concepts that are made of them on demand."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from ontograft.concepts import Concept, Role
from ontograft.corpus import Corpus, Ints, Spans, Tag
from ontograft.errors import OntograftError
from ontograft.evidence import Table
from ontograft.fingerprints import Pieces, fingerprint, locate
from ontograft.protocols import TermScorer
from ontograft.terms.acronyms import acronym_keys, find_definitions
from ontograft.terms.candidates import Candidates, Floats
from ontograft.terms.counting import Method
from ontograft.terms.extraction import extract_candidates, in_domain
from ontograft.terms.ids import concept_id
from ontograft.terms.labels import Labeller
from ontograft.terms.options import TermOptions, TermRules
from ontograft.terms.phrases import PhraseReader
from ontograft.terms.selection import classlike
from ontograft.terms.spotting import spot
from ontograft.terms.totals import count_corpus
from ontograft.workers import Workers

_TAG_NAMES = {tag.value: tag.name for tag in Tag}


class Ranking:
    """The candidates of a corpus with their scores. `acronyms` are those that given labels have."""

    def __init__(
        self, corpus: Corpus, options: TermOptions, workers: Workers, acronyms: Collection[str] = ()
    ) -> None:
        self.options = options
        self.lang = corpus.language.code
        self.rules = corpus.language.settings("terms", TermRules)
        definitions = find_definitions(corpus)
        self.acronyms = acronym_keys(corpus, {*acronyms, *(found.short for found in definitions)})
        method = Method(corpus.language, self.rules, self.acronyms, options.stopwords, options.max_words)
        domain = in_domain(corpus, options.domain)
        self.candidates = extract_candidates(
            count_corpus(corpus, method, definitions, domain, workers), domain, options.domain, workers
        )
        self.words = self.candidates.words
        self.reader = PhraseReader(corpus)
        self._spotted: tuple[list[str], Spans] | None = None
        self._scorer: TermScorer = options.scorer.build()
        with workers.meanwhile(self._look_ahead):
            self.scores = self._score(self.candidates)

    @cached_property
    def order(self) -> Ints:
        """The candidates that are worth listing, best first."""
        candidates = self.candidates
        # A noun that many compounds are made of is a term even if it never stands alone.
        whole = ~candidates.traits.fragment | ((candidates.length == 1) & (candidates.frequency > 2))
        kept = np.flatnonzero(whole & (candidates.frequency >= self.options.min_frequency))
        # Candidates are numbered by fingerprint, so ties do not follow the order of the documents.
        return kept[np.lexsort((-candidates.frequency[kept], -self.scores[kept]))].astype(np.int32)

    @cached_property
    def _labeller(self) -> Labeller:
        return Labeller(self.candidates, self.reader)

    @cached_property
    def _variant_counts(self) -> Ints:
        return np.bincount(self.candidates.numbers).astype(np.int32)

    def _look_ahead(self) -> None:
        """With a job to spare, work out what is remembered for the later steps."""
        if len(self.candidates):
            classlike(self.candidates)
            _ = self._labeller

    def number(self, spelling: str) -> int | None:
        """Give the candidate that has this spelling, as any of its variants."""
        prints, wanted = self.candidates.prints.data, fingerprint(spelling)
        at = bisect_left(prints, wanted)
        return int(self.candidates.numbers[at]) if at < len(prints) and prints[at] == wanted else None

    def numbers(self, spellings: Sequence[str]) -> list[int]:
        """Give the candidate for each of many spellings, or -1."""
        at = locate(self.candidates.prints, Pieces.of(spellings).value)
        return list(np.append(self.candidates.numbers, -1)[at].tolist())

    def spot(self, spellings: list[str]) -> Spans:
        """Find the longest matches. With given terms, counts and mentions ask for the same ones."""
        if self._spotted is None or self._spotted[0] != spellings:
            self._spotted = spellings, spot(self.words, spellings)
        return self._spotted[1]

    def variants(self, number: int) -> list[str]:
        """List a candidate's spellings, the main one first."""
        candidates = self.candidates
        main = candidates.spelling(number)
        if self._variant_counts[number] == 1:
            return [main]
        own = candidates.occurrences(number)
        start, end = candidates.start[own], candidates.end[own]
        distinct = np.unique(self.words.prints(start, end), return_index=True)[1]
        return list(dict.fromkeys([main, *(self.words.spelling(start[at], end[at]) for at in distinct)]))

    def concept(self, number: int, is_class: bool = False, analysed: bool = True) -> Concept:
        """Make a candidate's concept. It has phrases if it is `analysed`; a mere list needs none."""
        candidates = self.candidates
        labels, forms = self._labeller.name(number)
        phrases = [
            self.reader.phrase(s.start, s.start + len(s.forms), s.forms, s.text) for s in labels if analysed
        ]
        unchosen = Role.INDIVIDUAL if candidates.names.is_name[number] else Role.TERM
        return Concept(
            concept_id(self.lang, candidates.spelling(number)),
            {self.lang: labels[0].text},
            {self.lang: (labels[1].text,)} if len(labels) > 1 else {},
            role=Role.CLASS if is_class else unchosen,
            pos=_TAG_NAMES[candidates.pos.item(number)],
            score=self.scores.item(number),
            frequency=candidates.frequency.item(number),
            forms=forms,
            phrases=tuple(phrases),
        )

    def tables(self) -> Mapping[str, Table]:
        """Give the scorer's own tables, if it has a method `tables(candidates, label)`."""
        make = getattr(self._scorer, "tables", None)
        if make is None or not len(self.candidates):
            return {}
        return dict(make(self.candidates, lambda number: self.concept(number, analysed=False).label))

    def _score(self, candidates: Candidates) -> Floats:
        if not len(candidates):
            return np.zeros(0)
        scores = np.asarray(self._scorer.score(candidates), np.float64)
        if scores.shape != (len(candidates),) or not np.isfinite(scores).all():
            name = self.options.scorer.name
            raise OntograftError(f"the term scorer '{name}' must give one finite number for each candidate")
        # Sums differ in their last bits with the order of the documents.
        return np.round(scores, 9)
