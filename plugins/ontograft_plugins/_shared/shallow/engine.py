"""The stages of the shallow processor, in order."""

from __future__ import annotations

import gc
from collections.abc import Mapping, Sequence
from functools import cache
from threading import Lock

import numpy as np

from ontograft.corpus import Corpus, Ints, Spans, Tag
from ontograft.documents import Document
from ontograft.language import Language
from ontograft_plugins._shared.shallow.columns import (
    Column,
    Tags,
    after,
    any_in_run,
    before,
    spans_of,
)
from ontograft_plugins._shared.shallow.dictionary import read_once
from ontograft_plugins._shared.shallow.features import features
from ontograft_plugins._shared.shallow.grammar import Matcher
from ontograft_plugins._shared.shallow.names import link_names, tagged_names, whole_words, with_given_names
from ontograft_plugins._shared.shallow.phrases import hyphenated_as_one, prepositional_phrases
from ontograft_plugins._shared.shallow.segments import Segments, Sentences, segment
from ontograft_plugins._shared.shallow.settings import Grammar, GrammarSettings
from ontograft_plugins._shared.shallow.shapes import Shape, among
from ontograft_plugins._shared.shallow.tagger import NAMES, TAGGER, Scores, Tagger, emissions
from ontograft_plugins._shared.shallow.vocabulary import Vocabulary, convert
from ontograft_plugins._shared.shallow.word_formation import WordFormation

MOST_RUNS = 850_000
"""After this many distinct runs of characters, an engine has grown large enough to be replaced."""


_load_tagger = read_once(Tagger.load)


class Engines:
    """An engine for each language. It remembers earlier batches' word types, which changes no result."""

    def __init__(self, details: bool = False) -> None:
        self._details, self._lock = details, Lock()
        self._engines: dict[Language, Engine] = {}

    def annotate(
        self, documents: Sequence[Document], language: Language, given: Mapping[int, Sentences]
    ) -> Corpus:
        """Annotate documents. What `given` says of a document, by its position, is taken over."""
        with self._lock:
            engine = self._engines.pop(language, None) or Engine(language)
            corpus = engine.annotate(documents, given, self._details)
            if len(engine.vocabulary.tokenizer.runs) < MOST_RUNS:
                self._engines[language] = engine
            else:
                del engine
                gc.collect()  # its parts refer to each other, and a run seldom collects
            return corpus


class Engine:
    def __init__(self, language: Language) -> None:
        self.vocabulary = vocabulary = Vocabulary(language)
        self._tagger = _load_tagger(language.folder / TAGGER)
        self._tags = np.array([Tag[label.split()[0]] for label in self._tagger.labels], np.uint8)
        self._name_tagger = (
            _load_tagger(language.folder / NAMES) if (language.folder / NAMES).exists() else None
        )
        self._scores = Column(vocabulary.forms, self._score_types, np.int16)
        self._attribute_key = cache(vocabulary.morphology.attribute_key)
        self._formation = WordFormation(vocabulary)
        grammars = language.settings("grammar", GrammarSettings)
        self._finders = {
            name: Matcher(name, value, vocabulary) for name, value in grammars if isinstance(value, Grammar)
        }
        self._corrected = {vocabulary.strings[name]: Tag[name] for name in grammars.corrections.rules}

    def annotate(
        self, documents: Sequence[Document], given: Mapping[int, Sentences], details: bool
    ) -> Corpus:
        vocabulary = self.vocabulary
        segments = segment(documents, given, vocabulary)
        natural = self._natural_case(segments)
        opening = segments.first | (
            before(segments.first & among(segments.shape, *_OPENERS)) & ~segments.first
        )
        scores = emissions(self._scores.values, natural, segments.first, opening)
        tag, corrected = self._tag(segments, scores)
        lemma, key = vocabulary.lemmas(natural, tag), self._keys(segments)
        if vocabulary.morphology.splitter:
            self._formation.complete_truncated(segments, tag, lemma, key)
        if vocabulary.morphology.settings.particles:
            self._formation.rejoin_verbs(segments, tag, lemma)
        for token, word in segments.given.items():
            tag[token] = tag[token] if word.tag is None else word.tag
            lemma[token] = vocabulary.strings[word.lemma] or lemma[token]
        if self._name_tagger:
            scores[corrected, len(self._tags) + self._name_tagger.labels.index("O")] += 1000
        layers = self._layers(segments, scores, tag, lemma, details)
        return _corpus(vocabulary, documents, segments, tag, lemma, key, layers)

    def _score_types(self, forms: Sequence[str]) -> Scores:
        described = features(forms, self.vocabulary.dictionary)
        taggers = [self._tagger, *filter(None, [self._name_tagger])]
        return np.concatenate([tagger.score_types(described) for tagger in taggers], axis=2)

    def _natural_case(self, segments: Segments) -> Ints:
        """Give the forms with the capitals undone in headings, where they say nothing about a word."""
        vocabulary, shape, first = self.vocabulary, segments.shape, segments.first
        content = ~vocabulary.function_word[segments.form]
        capital = among(shape, Shape.CAPITALISED, Shape.UPPER)
        heading = ~any_in_run(content & (shape == Shape.LOWER), first) & any_in_run(capital & ~first, first)
        heading &= ~any_in_run((shape == Shape.STOP) & after(first, True), first)
        shouted = (shape == Shape.UPPER) & ~any_in_run(among(shape, Shape.LOWER, Shape.CAPITALISED), first)
        chosen = np.flatnonzero((heading & (shape == Shape.CAPITALISED)) | shouted)
        natural, forms = segments.form.copy(), vocabulary.forms
        natural[chosen] = convert(natural[chosen], forms.strings, vocabulary.morphology.natural, forms)
        return natural

    def _tag(self, segments: Segments, scores: Scores) -> tuple[Tags, Ints]:
        """Give the tags, and the tokens that the corrections have settled, which are no names."""
        tag: Tags = self._tags[self._tagger.decode(scores[:, : len(self._tags)], segments.first)]
        tag[segments.shape == Shape.HOLE] = Tag.SYM
        tag[among(segments.shape, *_PUNCTUATION)] = Tag.PUNCT
        tag[segments.shape == Shape.REFERENCE] = Tag.X
        errors = self._finders["corrections"].find(segments, tag)
        tag[errors.end - 1] = [self._corrected[label] for label in errors.label.tolist()]
        for token, word in segments.given.items():
            tag[token] = tag[token] if word.tag is None else word.tag
        return tag, errors.end - 1

    def _keys(self, segments: Segments) -> Ints:
        vocabulary = self.vocabulary
        key = vocabulary.key[segments.form]
        if vocabulary.morphology.settings.capitalised_nouns:
            # Before another capital, Tiefe is the adjective of `Tiefe Vene` and not the noun.
            capital = among(segments.shape, Shape.CAPITALISED, Shape.UPPER)
            chosen = np.flatnonzero(capital & after(capital & ~segments.first))
            forms = vocabulary.forms.strings
            key[chosen] = convert(segments.form[chosen], forms, self._attribute_key, vocabulary.strings)
        return key

    def _layers(
        self, segments: Segments, scores: Scores, tag: Tags, lemma: Ints, details: bool
    ) -> dict[str, Spans]:
        vocabulary, strings = self.vocabulary, self.vocabulary.strings
        unified = hyphenated_as_one(segments, tag)
        quantities = self._finders["quantities"].find(segments, tag)
        if self._name_tagger:
            found, derived = tagged_names(
                self._name_tagger, scores[:, len(self._tags) :], segments, tag, strings
            )
        else:
            months_hidden = np.where(quantities.covered(len(tag)), np.uint8(Tag.NUM), unified)
            found, derived = self._finders["names"].find(segments, months_hidden), Spans.empty()
        found = with_given_names(whole_words(found, segments), segments, strings)
        names, aliases = link_names(segments, tag, found, vocabulary)
        layers = {
            "chunk": self._finders["chunks"].find(segments, unified),
            "name": names,
            "quantity": quantities,
        }
        if vocabulary.morphology.splitter:
            layers["compound"] = self._formation.compounds(tag, lemma)
        if details:
            position = np.arange(len(tag))
            classes = strings.numbers(shape.name for shape in Shape)[segments.shape]
            layers["class"] = spans_of(position, position + 1, classes)
            layers["alias"], layers["derived"] = aliases, whole_words(derived, segments)
            layers["phrase"] = prepositional_phrases(segments, tag, layers["chunk"], vocabulary)
            layers["clause"] = self._finders["clauses"].find(segments, unified)
        return layers


_OPENERS = (Shape.QUOTE, Shape.OPEN, Shape.BULLET, Shape.HYPHEN, Shape.DASH)
_PUNCTUATION = (Shape.STOP, Shape.COMMA, Shape.COLON, Shape.OPEN, Shape.CLOSE, Shape.BULLET, Shape.DASH)


def _corpus(
    vocabulary: Vocabulary,
    documents: Sequence[Document],
    segments: Segments,
    tag: Tags,
    lemma: Ints,
    key: Ints,
    layers: Mapping[str, Spans],
) -> Corpus:
    """Number the strings in the order of their first use, so that no earlier batch shows in it."""
    form, strings = vocabulary.string[segments.form], vocabulary.strings.strings
    used = np.concatenate([form, lemma, key, *(spans.label for spans in layers.values())])
    position = np.arange(len(used), dtype=np.int32)
    first_use = np.full(len(strings), len(used), np.int32)
    np.minimum.at(first_use, used, position)
    order = used[first_use[used] == position]
    new = np.zeros(len(strings), np.int32)
    new[order] = np.arange(len(order))
    return Corpus(
        vocabulary.language,
        documents,
        list(map(strings.__getitem__, order.tolist())),
        new[form],
        new[lemma],
        new[key],
        tag,
        segments.start,
        segments.end,
        np.flatnonzero(np.append(segments.first, True)).astype(np.int32),
        segments.document_starts,
        {name: Spans(spans.start, spans.end, new[spans.label]) for name, spans in layers.items()},
    )
