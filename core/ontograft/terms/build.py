"""Choose a run's concepts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ontograft.concepts import Concept
from ontograft.corpus import Corpus
from ontograft.errors import OntograftError
from ontograft.evidence import Table
from ontograft.lexicon import Lexicon
from ontograft.protocols import Preprocessor
from ontograft.terms.extraction import check_domain
from ontograft.terms.given import by_coverage, given_acronyms, given_entries
from ontograft.terms.options import TermOptions
from ontograft.terms.ranking import Ranking
from ontograft.terms.recognition import mint_ids, recognise
from ontograft.terms.selection import choose_classes
from ontograft.terms.terminology import Terminology
from ontograft.workers import HERE, Workers

_LISTED = 300
"""Beside the classes, the terms are listed whose rank is at most their number and this."""


def build_terminology(
    corpora: Mapping[str, Corpus],
    preprocessor: Preprocessor,
    options: TermOptions,
    given: Lexicon | None = None,
    seed: Lexicon | None = None,
    workers: Workers = HERE,
) -> Terminology:
    """Recognise the seed's classes and the given terms in the text. Without given terms, extract terms."""
    _check(corpora, options)
    entries = given_entries(given, seed, list(corpora))
    languages = by_coverage([corpus.language for corpus in corpora.values()], entries)
    rankings = {
        lang: Ranking(corpora[lang], options, workers, given_acronyms(entries, lang)) for lang in languages
    }
    owners = {lang: recognise(entries, rankings[lang], preprocessor) for lang in languages}
    if given and not given.own_ids:
        mint_ids(entries, rankings)
    spellings = {
        lang: {spelling: [entry.id for entry in sharing] for spelling, sharing in owners[lang].items()}
        for lang in languages
    }
    concepts = [entry.concept(languages) for entry in entries]
    taken = {concept.id for concept in concepts}
    if given is None:
        for lang, ranking in rankings.items():
            for number, concept in _chosen(ranking, set(ranking.numbers(list(spellings[lang])))):
                if (
                    concept.id not in taken
                ):  # a seed made from `terms.tsv` has the id, whatever its label now is
                    concepts.append(concept)
                spellings[lang] |= {spelling: [concept.id] for spelling in ranking.variants(number)}
    return Terminology(_best_first(concepts), given is not None, rankings, spellings, preprocessor)


def rank_terms(
    corpora: Mapping[str, Corpus], options: TermOptions, top: int = 0, workers: Workers = HERE
) -> list[Concept]:
    """List the best `top` terms of all languages, or with 0 all of them, without classes or phrases."""
    _check(corpora, options)
    concepts = []
    for corpus in corpora.values():
        ranking = Ranking(corpus, options, workers)
        concepts += [
            ranking.concept(number, analysed=False) for number in ranking.order[: top or None].tolist()
        ]
    return _best_first(concepts)[: top or None]


def term_table(concepts: Iterable[Concept]) -> Table:
    """Give the rows of `terms.tsv`."""
    return Table(
        ("id", "lang", "label", "pos", "score", "frequency", "forms"),
        [(c.id, c.lang, c.label, c.pos, round(c.score, 6), c.frequency, "|".join(c.forms)) for c in concepts],
    )


def _check(corpora: Mapping[str, Corpus], options: TermOptions) -> None:
    """A scorer sees one language at a time, so one with a method `check(corpora)` is first shown them all."""
    check_domain(corpora, options.domain)
    if check := getattr(options.scorer.build(), "check", None):
        check(corpora)


def _chosen(ranking: Ranking, taken: set[int]) -> Iterable[tuple[int, Concept]]:
    """Make the classes and the further terms that are listed, but for the candidates that the seed has."""
    order = ranking.order
    classes = set(choose_classes(ranking.candidates, ranking.scores, order, ranking.options.top).tolist())
    for number in dict.fromkeys([*order[: len(classes) + _LISTED].tolist(), *sorted(classes)]):
        if number not in taken:
            yield number, ranking.concept(number, number in classes)


def _best_first(concepts: Sequence[Concept]) -> list[Concept]:
    if not concepts:
        raise OntograftError(
            "term extraction found no terms: the text holds no noun, adjective or verb "
            "that is not a stop word and occurs often enough"
        )
    return sorted(concepts, key=lambda concept: (-concept.score, -concept.frequency))
