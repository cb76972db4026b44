"""A corpus's noun phrases, in columns, and how each is joined to the next."""

from __future__ import annotations

from enum import IntEnum

import numpy as np

from ontograft.corpus import Corpus, Ints, Spans, Tag
from ontograft_plugins._shared.patterns.grammar import Grammar
from ontograft_plugins._shared.patterns.notation import Either, Run, Token
from ontograft_plugins._shared.patterns.tokens import Flags, Tokens

NOUNS = (Tag.NOUN, Tag.PROPN)
MAX_ASIDE = 40
"""The most tokens in a parenthesis that a pattern steps over."""
MAX_SENTENCE = 1000
"""A longer sentence is a table or a word list, whose phrases are not joined."""

_QUOTES = ('"', "“", "”", "„", "«", "»", "‘", "‚")
_DETERMINERS = (Tag.DET, Tag.PRON, Tag.ADP, Tag.PUNCT)
_COMMA = Token((",",))


class Link(IntEnum):
    """What joins a phrase to the one before it."""

    NONE = 0
    PREPOSITION = 1
    OF = 2
    COMMA = 3
    AND = 4
    COMMA_AND = 5


class Phrases:
    """The NP chunks that hold a noun, widened so that none cuts one of the `terms`, in the order of the text.

    In `the "long bones" (Fig. 1) of`, a phrase has its `start` at `the`, its `core` at `long`, its `head` at
    `bones`, its `end` after that word, and its `rear` after the parenthesis.
    """

    def __init__(self, corpus: Corpus, terms: Spans) -> None:
        self.corpus = corpus
        self.grammar = corpus.language.settings("patterns", Grammar)
        self.tokens = Tokens(corpus)
        terms = self._unbroken(terms)
        self.start, self.end, self.head = self._chunks(terms)
        self.in_term = _continued(terms.start, terms.end, len(corpus))
        """For each token, whether it goes on with a term."""
        self.core = self._past_determiners(self.start)
        self.start = self._with_quotes(self.start)
        self.rear = self._past_asides(self.end)
        self.link = np.zeros(len(self.start), np.uint8)
        self.previous = np.full(len(self.start), -1, np.int32)
        self.next = np.full(len(self.start), -1, np.int32)
        self._join()

    def __len__(self) -> int:
        return len(self.start)

    def holding(self, tokens: Ints) -> Ints:
        """Give the phrase that has each token at or before its head, or else -1."""
        found = (np.searchsorted(self.start, tokens, "right") - 1).astype(np.int32)
        return np.where(tokens <= np.append(self.head, -1)[found], found, -1)

    def of_sentences(self, flagged: Flags) -> Flags:
        """Say of each phrase whether its sentence is flagged."""
        return np.repeat(flagged, np.diff(np.searchsorted(self.head, self.corpus.sentence_starts)))

    def _unbroken(self, terms: Spans) -> Spans:
        """Give the terms that should lie within one chunk, though a tagger may cut "leg yield"."""
        keep = np.flatnonzero((terms.end - terms.start > 1) & ~self.tokens.has_tag((Tag.VERB,), terms.start))
        links = np.flatnonzero(self.tokens.has_tag((Tag.ADP, Tag.CCONJ)))
        keep = keep[np.searchsorted(links, terms.start[keep]) == np.searchsorted(links, terms.end[keep])]
        return Spans(terms.start[keep], terms.end[keep], terms.label[keep])

    def _chunks(self, terms: Spans) -> tuple[Ints, Ints, Ints]:
        corpus, chunks = self.corpus, self.corpus.layer("chunk")
        nominal = chunks.label == corpus.ids.get("NP", -1)
        inside, continued = np.zeros((2, len(corpus) + 1), np.bool_)
        for start, end in ((chunks.start[nominal], chunks.end[nominal]), (terms.start, terms.end)):
            inside[start] = True
            continued |= _continued(start, end, len(corpus))
        inside |= continued
        breaks = np.flatnonzero(self.tokens.has_word(self.grammar.breaks))
        inside[breaks] = continued[breaks] = continued[breaks + 1] = False
        start = np.flatnonzero(inside & ~continued).astype(np.int32)
        end = np.flatnonzero(inside[:-1] & ~continued[1:]).astype(np.int32) + 1
        is_noun = self.tokens.has_tag(NOUNS)
        if corpus.language.head == "right":
            is_noun[terms.end[self.tokens.has_tag((Tag.VERB,), terms.end - 1)] - 1] = True
        nouns, before = np.flatnonzero(is_noun).astype(np.int32), np.zeros(len(is_noun) + 1, np.int32)
        np.cumsum(is_noun, out=before[1:])
        first, last = before[start], before[end] - 1
        keep = first <= last
        return start[keep], end[keep], nouns[(last if corpus.language.head == "right" else first)[keep]]

    def _past_determiners(self, places: Ints) -> Ints:
        places, moving = places.copy(), np.arange(len(places))
        while len(moving):
            here = places[moving]
            moving = moving[
                self.tokens.has_tag(_DETERMINERS, here) & ~self.in_term[here + 1] & (here < self.head[moving])
            ]
            places[moving] += 1
        return places

    def _with_quotes(self, start: Ints) -> Ints:
        """Take in an opening quotation mark, and the determiner before it."""
        free = np.append(0, self.end[:-1])[: len(start)]
        quoted = (
            self.tokens.has_word(_QUOTES, start - 1) & (start > free) & ~self.tokens.sentence_start[start]
        )
        start = start - quoted
        return start - (quoted & self.tokens.has_tag((Tag.DET,), start - 1) & (start > free))

    def _past_asides(self, places: Ints) -> Ints:
        tokens = self.tokens
        places = places + (tokens.has_word(_QUOTES, places) & ~tokens.sentence_start[places])
        brackets = np.flatnonzero(tokens.has_word(("(", "[", ")", "]"))).astype(np.int32)
        closers = _closers(brackets.tolist(), tokens.has_word(("(", "["), brackets).tolist())
        for _ in range(2):
            opening = np.flatnonzero(tokens.has_word(("(", "["), places) & ~tokens.sentence_start[places])
            closing = np.array([closers.get(place, -1) for place in places[opening].tolist()], np.int32)
            places[opening[closing >= 0]] = closing[closing >= 0] + 1
        return places

    @property
    def _conjunction(self) -> Token:
        words = tuple(self.grammar.conjunctions)
        return Token(words) if words else Token(tags=(Tag.CCONJ,))

    def _join(self) -> None:
        of = Token(tuple(self.grammar.of))
        again = Either(((), (of,)))  # composé d'un moyeu et d'une pale
        participle = Either(((), (Token(tags=(Tag.VERB, Tag.ADJ)),)))
        joints: dict[Link, Run] = {
            Link.PREPOSITION: (participle, Token(tags=(Tag.ADP,))),
            Link.OF: (of,),
            Link.COMMA: (_COMMA, again),
            Link.AND: (self._conjunction, again),
            Link.COMMA_AND: (_COMMA, self._conjunction, again),
        }
        endless = self.of_sentences(np.diff(self.corpus.sentence_starts) > MAX_SENTENCE)
        for link, run in joints.items():
            origins, places = self.tokens.follow(run, self.rear)
            after = self.holding(places)
            joined = (after >= 0) & (places <= self.core[after]) & ~self.tokens.sentence_start[places]
            joined &= ~endless[origins]
            self.link[after[joined]] = link
            self.previous[after[joined]] = origins[joined]
            self.next[origins[joined]] = after[joined]


def _continued(start: Ints, end: Ints, size: int) -> Flags:
    """Say of each token whether it lies in one of the spans, and not at its start."""
    steps = np.zeros(size + 2, np.int8)
    steps[start + 1] += 1
    steps[end] -= 1
    return np.cumsum(steps[:-1], dtype=np.int8) > 0


def _closers(brackets: list[int], opens: list[bool]) -> dict[int, int]:
    """Give the closing bracket of each short parenthesis."""
    closers, waiting = {}, []
    for place, opening in zip(brackets, opens, strict=True):
        if opening:
            waiting.append(place)
        elif waiting and place - (opener := waiting.pop()) <= MAX_ASIDE:
            closers[opener] = place
    return closers
