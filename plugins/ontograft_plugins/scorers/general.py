"""How common words are in general language, by the lists of wordfreq."""

from __future__ import annotations

import logging
from functools import lru_cache
from itertools import chain

import numpy as np
import wordfreq

from ontograft.fingerprints import Index, Pieces
from ontograft.terms import Floats, Kind, Words

UNKNOWN = 1e-8
"""The share of general text that a word is taken to have if the lists lack it."""
_HYPHENATED = 0.05
"""The lists cut words at hyphens, so such a word is taken to be this much rarer than its rarest part."""


def general_shares(words: Words) -> Floats:
    """Give for each word type the share of general text that its forms make up."""
    corpus = words.corpus
    index, listed = _list(corpus.language.code)
    names = [spelling[:-1].casefold() for spelling in words.spellings]
    entries = index.find(names)
    shares = listed[entries]
    hyphenated = [at for at in np.flatnonzero(entries < 0).tolist() if " " in names[at]]
    parts = " ".join([names[at] for at in hyphenated]).split(" ")
    firsts = np.cumsum([0, *(names[at].count(" ") + 1 for at in hyphenated)])[:-1]
    shares[hyphenated] = _HYPHENATED * np.minimum.reduceat(listed[index.find(parts)], firsts)

    single = np.flatnonzero((words.first[:-1] == words.last) & ~words.of_kind(Kind.OTHER))
    type_of = np.full(len(corpus.strings), -1, np.int32)
    type_of[corpus.form[words.last[single]]] = words.type[single]
    used = np.flatnonzero(type_of >= 0)
    forms, types = index.find([corpus.strings[at].casefold() for at in used.tolist()]), type_of[used]
    others = np.flatnonzero((forms >= 0) & (forms != entries[types]))
    others = others[np.sort(np.unique(forms[others], return_index=True)[1])]
    np.add.at(shares, types[others], listed[forms[others]])
    return np.maximum(shares, UNKNOWN)


@lru_cache(maxsize=1)
def _list(lang: str) -> tuple[Index, Floats]:
    """Give a language's words and their shares, and after the last a 0 for all others."""
    path = wordfreq.available_languages().get(lang)
    if path is None:
        logging.getLogger("ontograft").warning(
            "wordfreq has no list for '%s', so everyday words may rank among the terms", lang
        )
    bands = wordfreq.read_cBpack(path) if path else []
    shares = [wordfreq.cB_to_freq(-band) for band in range(len(bands))]
    words = Pieces.of(list(chain.from_iterable(bands)))
    return Index(words), np.repeat([*shares, 0.0], [*map(len, bands), 1])
