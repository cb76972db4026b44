"""Find every run of words that has the shape of a term."""

import re
from collections.abc import Sequence

import numpy as np

from ontograft.corpus import Ints
from ontograft.fingerprints import Pieces, Prints
from ontograft.terms.acronyms import Definition
from ontograft.terms.kinds import LETTERS, Kind
from ontograft.terms.words import VERB_MARK, Words

_DEFAULT_SHAPES = {"right": re.compile("[AGN]*N"), "left": re.compile("N[AGN]*")}


def possible_terms(
    words: Words, max_words: int, more_start: Ints, more_end: Ints
) -> tuple[Ints, Ints, Prints]:
    """Give the start, end and fingerprint of verbs, shaped runs and some more, in the order of the text."""
    start, end = _with_runs(*_shaped_runs(words, max_words), more_start, more_end)
    verbs, verb_prints = _verbs(words)
    prints = np.concatenate([words.prints(start, end), verb_prints])
    start, end = np.concatenate([start, verbs]), np.concatenate([end, verbs + 1])
    order = np.argsort(start, kind="stable")
    return start[order], end[order], prints[order]


def _shaped_runs(words: Words, max_words: int) -> tuple[Ints, Ints]:
    """Give the start and end of each noun, adjective and letter, and each run of the language's shape."""
    shape = words.rules.shape or _DEFAULT_SHAPES[words.corpus.language.head]
    usable = np.append(~words.of_kind(Kind.OTHER) & ~words.of_kind(Kind.VERB), False)
    continues = usable & ~words.opens
    start = np.flatnonzero(words.of_kind(Kind.NOUN, Kind.ADJECTIVE, Kind.LETTER)).astype(np.int32)
    starts, ends = [start], [start + 1]
    start = np.flatnonzero(words.of_kind(Kind.NOUN, Kind.ADJECTIVE, Kind.PARTICIPLE, Kind.LETTER)).astype(
        np.int32
    )
    # The expression is tried once for each distinct sequence of kinds; `state` is a run's place among those.
    state, sequences = words.kind[start].astype(np.intp), list(LETTERS)
    for length in range(2, max_words + 1):
        going = continues[start + length - 1]
        start = start[going]
        step = state[going] * len(LETTERS) + words.kind[start + length - 1]
        seen = np.bincount(step, minlength=1) > 0
        state = (np.cumsum(seen) - 1)[step]
        steps = [divmod(code, len(LETTERS)) for code in np.flatnonzero(seen).tolist()]
        sequences = [sequences[before] + LETTERS[kind] for before, kind in steps]
        fits = np.array([bool(shape.fullmatch(sequence)) for sequence in sequences], bool)
        starts.append(start[fits[state]])
        ends.append(starts[-1] + length)
    return np.concatenate(starts), np.concatenate(ends)


def _verbs(words: Words) -> tuple[Ints, Prints]:
    corpus = words.corpus
    at = np.flatnonzero(words.of_kind(Kind.VERB, Kind.PARTICIPLE)).astype(np.int32)
    lemmas, which = np.unique(corpus.lemma[words.first[at]], return_inverse=True)
    return at, Pieces.of([corpus.strings[lemma].lower() + VERB_MARK for lemma in lemmas.tolist()]).value[
        which
    ]


def long_forms(words: Words, definitions: Sequence[Definition]) -> tuple[Ints, Ints, list[str]]:
    """Give the long forms that are whole words and end in a word of a term, with their acronyms."""
    tokens = np.array([(found.start, found.end) for found in definitions], np.int32).reshape(-1, 2)
    start, end = np.searchsorted(words.first, tokens).astype(np.int32).T
    good = (words.first[start] == tokens[:, 0]) & (words.first[end] == tokens[:, 1])
    good &= np.where(end - start > 1, words.kind[end - 1] != Kind.OTHER, words.kind[end - 1] == Kind.NOUN)
    return start[good], end[good], [definitions[number].short for number in np.flatnonzero(good).tolist()]


def _with_runs(start: Ints, end: Ints, more_start: Ints, more_end: Ints) -> tuple[Ints, Ints]:
    near = np.isin(start, more_start, kind="table")
    present = set(zip(start[near].tolist(), end[near].tolist(), strict=True))
    new = sorted(set(zip(more_start.tolist(), more_end.tolist(), strict=True)) - present)
    added = np.array(new, np.int32).reshape(-1, 2)
    return np.concatenate([start, added[:, 0]]), np.concatenate([end, added[:, 1]])


def head_words(words: Words, start: Ints, end: Ints) -> Ints:
    """Give the head of each run: of the nouns before any link, the nearest to the language's head end."""
    head = start.copy()
    rightwards = words.corpus.language.head == "right"
    active, offset = np.flatnonzero(end - start > 1), 1
    while len(active):
        kind = words.kind[start[active] + offset]
        moves = active[kind == Kind.NOUN]
        if not rightwards:
            moves = moves[words.kind[head[moves]] != Kind.NOUN]
        head[moves] = start[moves] + offset
        offset += 1
        active = active[
            (kind != Kind.LINK) & (kind != Kind.DETERMINER) & (start[active] + offset < end[active])
        ]
    return head
