"""Find the names that a name contains: a cardiac muscle cell is a muscle cell, and a cardiac cell."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from ontograft.concepts import Concept, Phrase, Role
from ontograft.corpus import Corpus
from ontograft_plugins.evidence.name_shape import Keys, Shape, Shaper, is_run

SHORTEST_PART = 3
SHORTEST_SUFFIX = 6


class Name(NamedTuple):
    """One label of a concept."""

    concept: Concept
    phrase: Phrase
    shape: Shape
    preferred: bool


class Match(NamedTuple):
    """A wider name, and how it lies in the narrower one.

    `way` is `same`; `head` for an unbroken run of words; `modifiers` where words are left out in between or
    reordered; `compound` for the last part of a compound; `suffix` for any other ending of the head.
    """

    name: Name
    way: str


class NameIndex:
    """All labels of some concepts, by head word."""

    def __init__(self, concepts: Iterable[Concept], corpora: Mapping[str, Corpus]) -> None:
        self.shapers = {lang: Shaper(corpus.language) for lang, corpus in corpora.items()}
        self.names = [
            Name(
                concept,
                phrase,
                self.shape(phrase),
                phrase.text == concept.labels.get(phrase.lang, phrase.text),
            )
            for concept in concepts
            for phrase in concept.phrases
            if phrase.keys
        ]
        # A name is filed under its head and one modifier, so a head that thousands share stays cheap.
        self._filed: defaultdict[tuple[str, str], defaultdict[str, list[Name]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for name in self.names:
            lang, stems, head, _ = name.shape
            self._filed[lang, head][max(set(stems) - {head}, default="")].append(name)

    def shape(self, phrase: Phrase) -> Shape:
        return self.shapers[phrase.lang].shape(phrase)

    def within(self, phrase: Phrase, own: Concept, nearer: Container[str] = ("same", "head")) -> list[Match]:
        """Give the widenings of a phrase, but for its `own` concept and those that lie in a `nearer` one."""
        if self.shapers[phrase.lang].is_list(phrase):
            return []
        matches = [match for match in self._matches(phrase) if match.name.concept != own]
        sure = [
            name.shape.stems
            for name, way in matches
            if way in nearer and name.preferred and name.concept.role is Role.CLASS
        ]
        return [
            match
            for match in matches
            if not any(
                stems != match.name.shape.stems and is_run(match.name.shape.stems, stems) for stems in sure
            )
        ]

    def made_of(self, lang: str, head: str, stems: Collection[str]) -> Iterator[Name]:
        """Give the names with this head whose other words are all among these."""
        if filed := self._filed.get((lang, head)):
            present = {head, *stems}
            for modifier in ("", *dict.fromkeys(stems)):
                yield from (name for name in filed.get(modifier, ()) if present.issuperset(name.shape.stems))

    def _matches(self, phrase: Phrase) -> Iterator[Match]:
        shape = self.shape(phrase)
        yield from (Match(name, _way(shape.stems, name.shape.stems)) for name in self._wider(shape))
        yield from self._by_head_ending(shape, phrase)
        yield from self._by_modifier_ending(shape, phrase)

    def _by_head_ending(self, shape: Shape, phrase: Phrase) -> Iterator[Match]:
        head = shape.head
        for cut in range(SHORTEST_PART, len(head) - SHORTEST_PART + 1):
            ending = head[cut:]
            if (shape.lang, ending) in self._filed and (way := self._division(head[:cut], ending, phrase)):
                yield from (Match(name, way) for name in self._wider(shape.with_stem(head, ending)))

    def _by_modifier_ending(self, shape: Shape, phrase: Phrase) -> Iterator[Match]:
        """A luchtverontreinigende stof is a verontreinigende stof."""
        modifiers = self._filed.get((shape.lang, shape.head), ())
        for stem in (stem for stem in shape.stems if stem != shape.head):
            for cut in range(SHORTEST_PART + 1, len(stem) - SHORTEST_SUFFIX + 1):
                ending = stem[cut:]
                if ending in modifiers and self._division(stem[:cut], ending, phrase):
                    wider = self._wider(shape.with_stem(stem, ending))
                    yield from (Match(name, "modifiers") for name in wider if ending in name.shape.stems)

    def _division(self, prefix: str, ending: str, phrase: Phrase) -> str | None:
        """Say what it means that a word can be cut so. A short ending alone is mere chance."""
        words = self.shapers[phrase.lang].words
        if prefix in words.privatives or prefix in words.negations:
            return None
        two_terms = min(len(prefix), len(ending)) > SHORTEST_PART and self._is_noun(phrase.lang, prefix)
        if _is_last_part(ending, phrase.parts) or prefix in words.prefixes or two_terms:
            return "compound"
        return "suffix" if len(ending) >= SHORTEST_SUFFIX else None

    def _is_noun(self, lang: str, word: str) -> bool:
        """Say whether a word is the head of a class's name. A keyword is none: `createuser` is no user."""
        names = chain.from_iterable(self._filed.get((lang, word), {}).values())
        return any(
            not name.phrase.text.isupper() and name.concept.role is not Role.INDIVIDUAL for name in names
        )

    def _wider(self, shape: Shape) -> Iterator[Name]:
        keeps_sense = self.shapers[shape.lang].keeps_sense
        return (
            name
            for name in self.made_of(shape.lang, shape.head, shape.stems)
            if keeps_sense(shape, name.shape)
        )


def _is_last_part(ending: str, parts: Keys) -> bool:
    """Say whether an ending is the head of a compound. A lemma and its key may differ a little."""
    return len(parts) > 1 and abs(len(ending) - len(parts[-1])) <= 1 and ending[0] == parts[-1][0].casefold()


def _way(narrow: Keys, wide: Keys) -> str:
    return "same" if len(narrow) == len(wide) else "head" if is_run(wide, narrow) else "modifiers"
