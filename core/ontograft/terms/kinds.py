"""What each word can be in a term."""

from __future__ import annotations

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Corpus, Ints, Tag
from ontograft.documents import HOLE
from ontograft.terms.marks import Mark, Marks, among, has, one_of

_MOST_TOKENS = 9
"""A longer chain of hyphens is an address or a file name."""


class Kind(IntEnum):
    """A language's `shape` names these by `LETTERS`."""

    OTHER = 0
    NOUN = 1
    ADJECTIVE = 2
    PARTICIPLE = 3
    LINK = 4
    DETERMINER = 5
    POSSESSIVE = 6
    LETTER = 7
    VERB = 8


LETTERS = ".NAGPDSLV"
CONTENT = (Kind.NOUN, Kind.ADJECTIVE, Kind.PARTICIPLE, Kind.VERB)


def word_kinds(corpus: Corpus, first: Ints, marks: Marks) -> NDArray[np.uint8]:
    """Give the kind of each word. `first` has the first token of each, and `marks` is per token."""
    by_tag = np.zeros(len(Tag), np.uint8)
    by_tag[[Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB]] = Kind.NOUN, Kind.NOUN, Kind.ADJECTIVE, Kind.VERB
    kind = by_tag[corpus.tag]
    chunks = corpus.layer("chunk")
    in_phrase = chunks.covered(len(corpus), chunks.label == corpus.ids.get("NP", -1))
    kind[one_of(kind, Kind.VERB) & in_phrase] = Kind.PARTICIPLE
    kind *= has(marks, Mark.WORD)
    long = np.flatnonzero(np.diff(first) > 1)
    hyphenated = _hyphenated(corpus, first[long], first[long + 1] - 1, kind)
    kind *= ~has(marks, Mark.STOP)
    kind[has(marks, Mark.ARTICLE)] = Kind.DETERMINER
    kind[has(marks, Mark.LINK)] = Kind.LINK
    kind[has(marks, Mark.LETTER) & one_of(corpus.tag, Tag.NOUN, Tag.PROPN, Tag.X, Tag.SYM, Tag.NUM)] = (
        Kind.LETTER
    )
    # `type 2 diabetes`
    digit = among(corpus, "123456789")[corpus.form[1:-1]]
    kind[1:-1][digit & one_of(kind[:-2], Kind.NOUN) & one_of(kind[2:], Kind.NOUN)] = Kind.LETTER
    # A name's possessive makes terms (`Bowman's capsule`); a common noun's (`the rider's seat`) seldom does.
    owners = np.flatnonzero(has(marks[1:], Mark.POSSESSIVE) & one_of(corpus.tag[1:], Tag.PART))
    kind[owners[corpus.tag[owners] == Tag.PROPN] + 1] = Kind.POSSESSIVE
    kind = kind[first[:-1]]
    kind[long] = hyphenated
    holes = np.flatnonzero(among(corpus, (HOLE,))[corpus.form])
    kind[np.searchsorted(first, holes, "right") - 1] = Kind.OTHER
    return kind


def _hyphenated(corpus: Corpus, first: Ints, last: Ints, kind: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Give the kind of words that have hyphens, from the kinds of their first and last token."""
    noun = kind[last] == Kind.NOUN
    if corpus.language.head == "left":
        noun |= kind[first] == Kind.NOUN
    else:  # `take-off`, `interleukin-2`
        noun |= one_of(kind[first], Kind.NOUN, Kind.VERB) & (kind[last] == Kind.OTHER)
    empty = (kind[first] == Kind.OTHER) & (kind[last] == Kind.OTHER)
    no_term = empty | (corpus.tag[last] == Tag.PRON) | (last - first >= _MOST_TOKENS)
    return np.select([no_term, noun], [Kind.OTHER, Kind.NOUN], Kind.ADJECTIVE).astype(np.uint8)
