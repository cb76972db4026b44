"""Find the concept that a cell of `decisions.tsv` names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ontograft.concepts import Concept, Origin, Role
from ontograft.decisions._file import Action, Decision
from ontograft.iris import is_iri, local_id
from ontograft.terms.ids import concept_id


class UnclearName(Exception):
    """A label belongs to several concepts."""


class Names:
    """The run's concepts by id and by label, and behind them those of the folder's last result."""

    def __init__(
        self, current: Mapping[str, Concept], earlier: Iterable[Concept], decisions: Sequence[Decision]
    ) -> None:
        self.current = dict(current)
        """The run's concepts, and those that `revive` has added."""
        self.earlier = {concept.id: concept for concept in earlier if concept.id not in current}
        self._lang = next(iter(current.values())).lang if current else "en"
        self._renames = {_fold(d.cells["value"]): d for d in decisions if d.action is Action.RENAME}

    def find(self, name: str, label: str = "") -> Concept | None:
        """Look a concept of this run up by id or IRI, or else by label."""
        for id in (name, local_id(name)):
            if id in self.current:
                return self.current[id]
        last = self.earlier.get(name)
        for text in filter(None, (name, label, last.label if last else "")):
            # A concept that has left the text must not pass for another that is only spelled like it.
            alike = [c for c in self._by_label.get(_fold(text), ()) if not last or _may_succeed(last, c)]
            if found := _best(text, alike):
                return found
        if seeded := self._by_local_name.get(name):
            return seeded
        if rename := self._renames.pop(_fold(name), None):  # out of reach meanwhile, as renames may loop
            try:
                return self.find(rename.subject, rename.cells["subject_label"])
            finally:
                self._renames[_fold(name)] = rename
        return None

    def revive(self, name: str, label: str, lang: str) -> Concept:
        """Add a concept that the user has accepted and the text does not show, or no longer does."""
        lang = lang or self._lang
        if last := self.earlier.get(name) or _best(label or name, self.earlier.values()):
            concept = replace(last, origin=Origin.ADDED, score=0.0, frequency=0, forms=())
        elif label and label != name:
            concept = Concept(name, {lang: label}, origin=Origin.ADDED)
        elif minted := re.fullmatch(rf"{re.escape(lang)}-(\w+)", local_id(name)):
            concept = Concept(minted[0], {lang: minted[1].replace("_", " ")}, origin=Origin.ADDED)
        else:
            concept = Concept(concept_id(lang, _fold(name)), {lang: name}, origin=Origin.ADDED)
        concept = self.current.setdefault(concept.id, concept)
        for text in _spellings(concept):
            self._by_label.setdefault(_fold(text), []).append(concept)
        return concept

    @cached_property
    def _by_local_name(self) -> dict[str, Concept]:
        """Once a result is the seed, its ids are IRIs, but the user's rows still say `en-wind_turbine`."""
        named = [(local_id(id), concept) for id, concept in self.current.items() if is_iri(id)]
        uses = Counter(name for name, _ in named)
        return {name: concept for name, concept in named if uses[name] == 1}

    @cached_property
    def _by_label(self) -> dict[str, list[Concept]]:
        index: dict[str, list[Concept]] = {}
        for concept in self.current.values():
            for text in set(map(_fold, _spellings(concept))):
                index.setdefault(text, []).append(concept)
        return index


def _fold(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").split())


def _spellings(concept: Concept) -> Iterator[str]:
    yield from concept.labels.values()
    for synonyms in concept.synonyms.values():
        yield from synonyms
    yield from concept.forms


def _is_noun(concept: Concept) -> bool:
    return concept.pos in ("NOUN", "PROPN", "")


def _may_succeed(old: Concept, new: Concept) -> bool:
    return _is_noun(old) == _is_noun(new) and old.lang in new.labels


def _best(text: str, concepts: Iterable[Concept]) -> Concept | None:
    """Choose among the concepts so spelled: nouns first, then by how well the label fits, then classes."""
    folded = _fold(text)
    ranked = {
        concept: (
            not _is_noun(concept),
            text not in concept.labels.values(),
            folded not in map(_fold, concept.labels.values()),
            concept.role is Role.TERM,
        )
        for concept in concepts
        if folded in map(_fold, _spellings(concept))
    }
    top = min(ranked.values(), default=None)
    best = [concept for concept, rank in ranked.items() if rank == top]
    if len(best) > 1:
        ids = ", ".join(sorted(concept.id for concept in best))
        raise UnclearName(f"'{text}' is the label of several concepts; write one of their ids ({ids})")
    return best[0] if best else None
