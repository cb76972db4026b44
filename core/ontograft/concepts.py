"""Concepts, and the analysed phrases that name them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What a concept is in the ontology."""

    CLASS = "class"
    INDIVIDUAL = "individual"
    TERM = "term"
    """Listed in `terms.tsv` only: adjectives, verbs, and nouns that rank too low."""


class Origin(StrEnum):
    """Where a concept comes from."""

    TEXT = "text"
    GIVEN = "given"
    SEED = "seed"
    ADDED = "added"
    """Not a term of the text: a parent that several terms share, or a concept that the user accepted."""
    CLUSTER = "cluster"


LISTED = (Origin.GIVEN, Origin.SEED)
"""The origins of the concepts that the user has chosen."""


class Phrase(NamedTuple):
    """A label, analysed. `words`, `keys` and `tags` run in step; hyphens divide words and are left out."""

    lang: str
    text: str
    words: tuple[str, ...]
    keys: tuple[str, ...]
    tags: tuple[int, ...]
    head: int
    """The position of the head word."""
    parts: tuple[str, ...] = ()
    """The lemmas of the head word's parts, if it is a compound."""


@dataclass(frozen=True, eq=False)
class Concept:
    """A thing that terms name. Two concepts are equal if their ids are.

    The id is the user's where they gave one (an IRI for a seed's class), and otherwise follows from the
    language and keys of the term, so that it is the same in every run.
    """

    id: str
    labels: Mapping[str, str]
    """The preferred label in each language, the main one first."""
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    role: Role = Role.CLASS
    origin: Origin = Origin.TEXT
    pos: str = "NOUN"
    score: float = 0.0
    """How good a term it is; higher is better."""
    frequency: int = 0
    forms: tuple[str, ...] = ()
    """The spellings found in the text, commonest first."""
    phrases: tuple[Phrase, ...] = field(default=(), repr=False)
    """The labels in the run's languages, preferred ones first. They are not stored with a result."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Concept) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def lang(self) -> str:
        return next(iter(self.labels))

    @property
    def label(self) -> str:
        return self.labels[self.lang]

    def prefers(self, phrase: Phrase) -> bool:
        """Say whether a phrase is the preferred label in its language."""
        return phrase.text == self.labels.get(phrase.lang)
