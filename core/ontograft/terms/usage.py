"""The ways of using a term or a word that are counted. Each shows in the words around one occurrence."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Ints, Tag
from ontograft.terms.kinds import Kind
from ontograft.terms.marks import Mark, Mask, one_of
from ontograft.terms.shapes import head_words
from ontograft.terms.words import Words

Counts: TypeAlias = NDArray[Any]


class TermUses(NamedTuple):
    """For each occurrence whether it is of a kind, or for each candidate how many of its occurrences are."""

    all: Counts
    adjective: Counts
    """It begins with one."""
    nominal: Counts
    """It begins with the head of a noun phrase."""
    modified: Counts
    """An adjective stands beside it."""
    titled: Counts
    """It has a capital which neither grammar nor position explains."""
    telling: Counts
    """Its head shows how it is written in running text, as no acronym or first word does."""
    named: Counts
    """There, its head is written as a name."""
    proper: Counts
    """Its head is written and tagged as a name, anywhere."""
    typed: Counts
    """Its head is in the name of a person, place or organisation."""
    acronym: Counts
    """Its head is one."""
    plural_acronym: Counts


class WordUses(NamedTuple):
    """For each word whether it is of a kind, or for each word type how many of its occurrences are."""

    all: Counts
    acronym: Counts
    verb: Counts
    after_determiner: Counts
    after_number: Counts
    before_number: Counts
    after_preposition: Counts
    before_preposition: Counts


def term_uses(words: Words, start: Ints, end: Ints) -> TermUses:
    """Describe runs of words."""
    corpus, names, head = words.corpus, words.corpus.layer("name"), head_words(words, start, end)
    acronym, capital = words.marked(Mark.ACRONYM), words.marked(Mark.CAPITAL)
    first, proper = words.opens[:-1], one_of(words.tag, Tag.PROPN)
    typed = names.covered(len(corpus), names.label != corpus.ids.get("OTH", -1))[words.last] & capital
    marked = capital & ~acronym & ~words.of_kind(Kind.LETTER)
    if words.rules.capital_nouns:
        marked &= ~one_of(words.tag, Tag.NOUN) | names.covered(len(corpus))[words.last]
    telling = typed | ~(acronym | (first & marked))
    capitals = np.append(0, np.cumsum(marked & (~first | proper), dtype=np.int32))
    plural = acronym.copy()
    plural[plural] = [corpus.strings[form].endswith("s") for form in corpus.form[words.last[plural]].tolist()]
    return TermUses(
        all=np.ones(len(start), bool),
        adjective=words.of_kind(Kind.ADJECTIVE)[start],
        nominal=_heads(words)[start],
        modified=_modified(words, start, end),
        titled=capitals[end] > capitals[start],
        telling=telling[head],
        named=(telling & (typed | marked))[head],
        proper=(marked & proper)[head],
        typed=typed[head],
        acronym=acronym[head],
        plural_acronym=plural[head],
    )


def word_uses(words: Words) -> WordUses:
    """Describe every word."""
    number, preposition = words.marked(Mark.NUMBER), one_of(words.tag, Tag.ADP)

    def after(marked: Mask) -> Mask:
        return np.asarray(np.roll(marked, 1) & ~words.opens[:-1])

    def before(marked: Mask) -> Mask:
        return np.asarray(np.roll(marked, -1) & ~words.opens[1:])

    return WordUses(
        all=np.ones(len(words), bool),
        acronym=words.marked(Mark.ACRONYM),
        verb=one_of(words.tag, Tag.VERB),
        after_determiner=after(one_of(words.tag, Tag.DET)),
        after_number=after(number),
        before_number=before(number),
        after_preposition=after(preposition),
        before_preposition=before(preposition),
    )


def stand_alone(words: Words, start: Ints, end: Ints, describing: Mask) -> Mask:
    """Say of each run whether it is in no longer compound, and has no modifier but a `describing` one."""
    noun = np.append(words.of_kind(Kind.NOUN, Kind.POSSESSIVE), False)
    modifier = np.append(words.of_kind(Kind.ADJECTIVE, Kind.PARTICIPLE) & ~describing, False)
    rightwards = words.corpus.language.head == "right"
    left, right = (noun | modifier, noun) if rightwards else (noun, noun | modifier)
    edge = words.opens
    if rightwards:  # a plural ends its phrase: `nurse bees` `feed`
        edge = edge | np.append(False, words.inflected & words.of_kind(Kind.NOUN))
    return np.asarray((edge | ~np.roll(left, 1))[start] & (edge | ~right)[end])


def beside(words: Words, start: Ints, end: Ints) -> Ints:
    """Give the place next to each run where a modifier of it would stand."""
    return start - 1 if words.corpus.language.head == "right" else end


def contexts(words: Words, start: Ints, end: Ints) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Give for each run a code of the two words before it, and one of the two words after it."""
    codes = (words.pieces.value >> np.uint64(20)).astype(np.uint32)[words.type] * ~words.marked(Mark.NUMBER)
    after, before = np.pad(codes, (0, 1)) * ~words.opens, np.pad(codes, (1, 0)) * ~words.opens
    after[:-1] += after[1:] * ~words.opens[:-1] * np.uint32(1_000_003)
    before[1:] += before[:-1] * ~words.opens[1:] * np.uint32(1_000_003)
    left, right = before[start], after[end]
    # The edge of a sentence is no context, so there the other side decides.
    return np.where(left == 0, right, left), np.where(right == 0, left, right)


def _heads(words: Words) -> Mask:
    """Say which words are used as the head of a noun phrase, and not only as an adjective or a name is."""
    corpus, noun = words.corpus, words.of_kind(Kind.NOUN)
    opening = one_of(words.tag, Tag.DET, Tag.ADJ, Tag.NUM) | words.of_kind(Kind.PARTICIPLE)
    if words.rules.capital_nouns:
        compound = corpus.layer("compound").covered(len(corpus))[words.first[:-1]]
        opened = np.roll(opening | words.marked(Mark.GENDERED), 1)
        noun &= ~words.marked(Mark.LOWER) & (opened | words.inflected | compound)
    else:
        noun &= np.roll(opening | one_of(words.tag, Tag.ADP, Tag.NOUN), 1) | words.inflected
    if corpus.language.head == "right":
        noun &= ~np.roll(words.of_kind(Kind.NOUN), -1)
    return noun


def _modified(words: Words, start: Ints, end: Ints) -> Mask:
    adjective = np.append(words.of_kind(Kind.ADJECTIVE) & ~words.marked(Mark.CAPITAL), False)
    return np.asarray(adjective[beside(words, start, end)] & ~np.append(words.of_kind(Kind.NOUN), False)[end])
