"""Which of a language's few dozen top classes a name belongs to: its `top-classes.toml`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from ontograft.concepts import Phrase
from ontograft.language import Language
from ontograft.lexicon import Lexicon
from ontograft.options import Options
from ontograft_plugins.evidence.name_shape import glued_word
from ontograft_plugins.evidence.senses import look_up, noun_senses, usual_chances
from ontograft_plugins.evidence.wording import wording

LISTED_NOUN = 0.95
BY_WORDNET = 0.9
BY_ENDING = 0.8
BY_HEAD = 0.92
"""The share that is left for a name of which only the head is known."""
AGREED = 0.85
"""A wordnet places a word if this share of its use is in senses of one class."""
SHORTEST_STEM = 3

Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda words: words.split() if isinstance(words, str) else words)
]


class TopClass(Options):
    parent: str | None = None
    aliases: tuple[str, ...] = ()
    """Other labels under which a seed, a list of terms or the text may have this class."""
    nouns: Words = ()
    """Nouns that are of this class in nearly every field."""
    endings: Words = ()
    """Endings that show it, in nouns that neither the lists nor a wordnet have."""
    synsets: Words = ()
    """The wordnet nodes under which everything is of this class."""
    doubtful: Words = ()
    """Endings of nouns for which a wordnet is not believed: a *handler* is often no person."""


class TopClasses(Options):
    classes: dict[str, TopClass] = Field(default_factory=dict)
    """The classes by their labels. A parent comes before its children."""
    unclear: Words = ()
    """Nouns that mean things of different classes in different fields: *port*, *driver*, *plant*."""

    @model_validator(mode="after")
    def _parents_come_first(self) -> Self:
        seen: set[str | None] = {None}
        for label, entry in self.classes.items():
            if entry.parent not in seen:
                raise ValueError(
                    f"the parent of '{label}', '{entry.parent}', is no class that stands before it"
                )
            seen.add(label)
        return self


class Verdict(NamedTuple):
    """A name's class, and then the classes above that."""

    path: tuple[str, ...]
    chance: float
    reason: str


class Classifier:
    """Asks the lists, then the wordnets, then the endings. It is silent where a word has unlike senses."""

    def __init__(self, language: Language, wordnets: Sequence[Lexicon]) -> None:
        table = language.settings("top-classes", TopClasses)
        self._lang, self.classes = language.code, table.classes
        self.unclear = {noun.casefold() for noun in table.unclear}
        self.paths: dict[str, tuple[str, ...]] = {}
        for label, entry in table.classes.items():
            self.paths[label] = (label, *self.paths.get(entry.parent or "", ()))
        entries = table.classes.items()
        self._nouns = {noun.casefold(): label for label, entry in entries for noun in (label, *entry.nouns)}
        self._endings = {ending: label for label, entry in entries for ending in entry.endings}
        self._synsets = {synset: label for label, entry in entries for synset in entry.synsets}
        self._wordnets = [
            wordnet for wordnet in wordnets if not wordnet.nodes.keys().isdisjoint(self._synsets)
        ]
        self._privatives = wording(language).privatives
        self._node_paths: dict[tuple[Lexicon, str], tuple[str, ...]] = {}
        self._of_noun = cache(self._classify_noun)

    def classify(self, phrase: Phrase) -> Verdict | None:
        if phrase.text.isupper():  # an acronym means something else in every field
            return None
        if any(word.casefold() in self._privatives for word in (*phrase.words[:-1], *phrase.parts[:-1])):
            return None
        head = phrase.keys[phrase.head]
        if len(phrase.words) == 1:
            return self._of_noun(phrase.text.casefold(), phrase.parts) or self._of_noun(head, phrase.parts)
        if label := self._nouns.get(phrase.text.casefold()):
            return Verdict(self.paths[label], LISTED_NOUN, f"“{phrase.text}” is among the top classes")
        for wordnet in self._wordnets:
            if senses := look_up(wordnet, phrase):
                return self._of_senses(wordnet, senses, phrase.text)
        found = None if glued_word(phrase) else self._of_noun(head, phrase.parts)
        return found and found._replace(chance=found.chance * BY_HEAD)

    def _classify_noun(self, noun: str, parts: tuple[str, ...]) -> Verdict | None:
        for head in (noun, *(part.casefold() for part in parts[-1:])):
            share = 1 if head == noun else BY_HEAD
            if head in self.unclear:
                return None
            if label := self._nouns.get(head):
                return Verdict(self.paths[label], LISTED_NOUN * share, f"“{head}” is listed under “{label}”")
            for wordnet in self._wordnets:
                if senses := noun_senses(wordnet, head, self._lang):
                    found = self._of_senses(wordnet, senses, head)
                    return found and found._replace(chance=found.chance * share)
        for ending in (noun[cut:] for cut in range(SHORTEST_STEM, len(noun))):
            if label := self._endings.get(ending):
                return Verdict(self.paths[label], BY_ENDING, f"it ends in “-{ending}”")
        return None

    def allows(self, phrase: Phrase, label: str) -> bool:
        """Say whether a wordnet has the name's head in a class, in any of its senses."""
        return any(
            label in self._path_above(wordnet, sense)
            for wordnet in self._wordnets
            for sense in noun_senses(wordnet, phrase.keys[phrase.head], self._lang)
        )

    def _path_above(self, wordnet: Lexicon, node: str) -> tuple[str, ...]:
        """Give the classes of a node, by way of its first parent that has any."""
        if (wordnet, node) not in self._node_paths:
            self._node_paths[wordnet, node] = ()  # a wordnet may have a cycle
            paths = (self._path_above(wordnet, parent) for parent in wordnet.parents(node))
            own = self.paths[self._synsets[node]] if node in self._synsets else ()
            self._node_paths[wordnet, node] = own or next(filter(None, paths), ())
        return self._node_paths[wordnet, node]

    def _of_senses(self, wordnet: Lexicon, senses: Sequence[str], word: str) -> Verdict | None:
        """Give the lowest class that nearly all the word's use is in, whatever the field."""
        shares: defaultdict[str, float] = defaultdict(float)
        for sense, chance in usual_chances([s for s in senses if s not in wordnet.individuals]).items():
            for label in self._path_above(wordnet, sense):
                shares[label] += chance
        agreed = [label for label, share in shares.items() if share >= AGREED]
        lowest = max(agreed, key=lambda label: len(self.paths[label]), default="")
        if not lowest or word.endswith(self.classes[lowest].doubtful):
            return None
        reason = f"{wordnet.name} has “{word}” in this class"
        return Verdict(self.paths[lowest], BY_WORDNET * min(shares[lowest], 1), reason)
