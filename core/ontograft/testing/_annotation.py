"""Checks of preprocessors and languages."""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ontograft.components import LANGUAGE, PREPROCESSOR
from ontograft.corpus import Corpus, Tag
from ontograft.documents import Document
from ontograft.language import Language
from ontograft.shards import Joiner, Shard
from ontograft.testing._case import Checks, Subject, expect
from ontograft.testing.samples import ODD_TEXTS, TEXTS, context_of, corpus_of


def _texts(subject: Subject) -> list[str]:
    return [str(subject.sample)] if subject.sample else list(TEXTS[:3])


def _annotate(subject: Subject, texts: Sequence[str]) -> Corpus:
    if subject.kind == LANGUAGE:
        return corpus_of(texts, subject.component.name, subject.registry)
    documents = [Document(f"d{number}", text) for number, text in enumerate(texts)]
    corpus: Corpus = subject.build().annotate(documents, subject.registry.build(LANGUAGE, "en"))
    return corpus


def _check_columns(corpus: Corpus, texts: Sequence[str]) -> None:
    expect([document.text for document in corpus.documents] == list(texts), "the documents stay as they are")
    for name in ("form", "lemma", "key", "start", "end"):
        column = getattr(corpus, name)
        expect(
            column.dtype == np.int32 and column.shape == (len(corpus),), f"`{name}` has an int32 per token"
        )
    expect(corpus.tag.dtype == np.uint8 and corpus.tag.shape == (len(corpus),), "`tag` has a uint8 per token")
    expect((corpus.tag <= max(Tag)).all(), "tags are members of Tag")
    for ids in (corpus.form, corpus.lemma, corpus.key, *(spans.label for spans in corpus.layers.values())):
        expect(((ids >= 0) & (ids < len(corpus.strings))).all(), "words and labels are ids into `strings`")
    sentences, documents = corpus.sentence_starts, corpus.document_starts
    expect(len(documents) == len(texts) + 1, "`document_starts` has an entry per document, and one more")
    expect(sentences[-1] == documents[-1] == len(corpus), "the starts end with the number of tokens")
    expect((np.diff(sentences) > 0).all(), "no sentence is empty")
    expect(np.isin(documents, sentences).all(), "no sentence crosses from one document into the next")
    for text, (first, last) in zip(texts, pairwise(documents), strict=True):
        start, end = corpus.start[first:last], corpus.end[first:last]
        expect(
            ((start >= 0) & (start <= end) & (end <= len(text))).all(), "offsets lie in the document's text"
        )
        expect((np.diff(start) >= 0).all(), "tokens are in the order of the text")
    for name, spans in corpus.layers.items():
        in_order = (spans.start < spans.end).all() and (spans.start[1:] >= spans.end[:-1]).all()
        expect(in_order, f"the spans of the layer '{name}' are sorted, and do not overlap")
        inside = corpus.document[spans.start] == corpus.document[spans.end - 1]
        expect(inside.all(), f"no span of the layer '{name}' crosses from one document into the next")


def fills_the_columns(subject: Subject) -> None:
    corpus = _annotate(subject, _texts(subject))
    _check_columns(corpus, _texts(subject))
    expect((corpus.tag == Tag.NOUN).any(), "the sample has nouns")


def maps_tokens_to_the_text(subject: Subject) -> None:
    corpus = _annotate(subject, _texts(subject))
    for form, start, end, number in zip(corpus.form, corpus.start, corpus.end, corpus.document, strict=True):
        written = corpus.documents[number].text[start:end]
        if written.isascii() and written.isalpha():
            expect(
                corpus.strings[form] == written, f"the token '{corpus.strings[form]}' points at '{written}'"
            )


def takes_no_documents(subject: Subject) -> None:
    _check_columns(_annotate(subject, []), [])


def takes_odd_text(subject: Subject) -> None:
    _check_columns(_annotate(subject, ODD_TEXTS), ODD_TEXTS)


def annotates_each_document_alone(subject: Subject) -> None:
    texts = [*_texts(subject), TEXTS[-1]]
    whole, parts = Joiner(), Joiner()
    whole.add(range(len(texts)), Shard.of(_annotate(subject, texts)))
    for position, text in enumerate(texts):
        parts.add([position], Shard.of(_annotate(subject, [text])))
    together, apart = whole.finish().arrays(), parts.finish().arrays()
    same = together.keys() == apart.keys() and all(np.array_equal(together[n], apart[n]) for n in apart)
    expect(same, "a document's annotation must not depend on the others, since shards are cut at will")


def reaches_a_worker(subject: Subject) -> None:
    component = subject.component
    try:
        pickle.dumps(component)
    except (pickle.PicklingError, AttributeError) as error:
        raise AssertionError(f"workers must be able to import the factory and the options: {error}") from None


def describes_the_language(subject: Subject) -> None:
    language = subject.build()
    expect(isinstance(language, Language), "the factory returns a Language")
    expect(language.code == subject.component.name, "the component's name is the language's code")
    expect(language.stop_words, "a language has stop words")


def gives_terms(subject: Subject) -> None:
    context = context_of(_texts(subject), subject.component.name, registry=subject.registry)
    expect(
        any(concept.pos == "NOUN" for concept in context.terminology.concepts), "the sample has noun terms"
    )


_SHARED = (
    fills_the_columns,
    maps_tokens_to_the_text,
    takes_no_documents,
    takes_odd_text,
    annotates_each_document_alone,
    reaches_a_worker,
)
CHECKS: Checks = {PREPROCESSOR: _SHARED, LANGUAGE: (describes_the_language, *_SHARED, gives_terms)}
