"""Names whose words generalise, by what the other sources have found.

If a leaf is a phyllome, a leaf base is a phyllome base. If a fibrocyte is a cell, a kidney fibrocyte is a
kidney cell. If a soleus is a muscle and belongs in the leg, it is a muscle of the leg.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from ontograft.concepts import Concept, Origin, Role
from ontograft.context import Context
from ontograft.evidence import Evidence, Findings, Relation
from ontograft_plugins.evidence.inventory import Inventory, translation_trust
from ontograft_plugins.evidence.name_index import Name, NameIndex
from ontograft_plugins.evidence.name_shape import Keys, Shape

TRUST = 0.8
BY_SYNONYM = 0.6
FROM_TEXT = 0.65
"""The share that is left for terms from a text, which follow no scheme as a curated list's names do."""
BELONGS = 0.8
"""The chance that a thing belongs in the setting that its definition names."""
LEAST_CHANCE = 0.6
LEAST_GENUS = 0.45
"""A definition in another language is evidence enough of a genus, where it names a setting too."""
STEPS = 2
LONGEST_NAME = 10


class AnalogySource:
    def find(self, context: Context) -> Findings:
        inventory = Inventory(context)
        classes = [concept for concept in inventory.concepts if concept.role is Role.CLASS]
        analogies = _Analogies(NameIndex(inventory.concepts, context.corpora), inventory.parents)
        best: dict[tuple[Concept, Concept], tuple[float, str]] = {}
        for child in classes:
            for parent, strength, reason in analogies.of(child):
                strength *= FROM_TEXT if child.origin is Origin.TEXT else 1
                best[child, parent] = max(best.get((child, parent), (0.0, "")), (strength, reason))
        inferred = (
            inventory.is_a(child, parent, "analogy", *found) for (child, parent), found in best.items()
        )
        return Findings([*inferred, *_placed(context.evidence, analogies)])


def _placed(evidence: Sequence[Evidence], analogies: "_Analogies") -> Iterator[Evidence]:
    """Turn each sentence that says where a thing belongs into one for the class of such things there."""
    parts = [item for item in evidence if item.relation is Relation.PART_OF]
    wholes: defaultdict[Concept, dict[Concept, float]] = defaultdict(dict)
    for item in sorted((item for item in parts if item.method != "setting"), key=lambda item: item.strength):
        wholes[item.subject][item.object] = item.strength
    for item in parts:
        belongs = BELONGS if item.method == "setting" else item.strength
        found: dict[Concept, tuple[float, str]] = {}
        for place, share in {**wholes[item.object], item.object: 1.0}.items():
            for parent, chance, wide in analogies.by_setting(item.subject, place):
                reason = f"it is a kind of “{wide.label}”, and belongs to “{place.label}”"
                found[parent] = max(found.get(parent, (0.0, "")), (chance * share * belongs, reason))
        for parent, (strength, reason) in found.items():
            yield replace(
                item,
                relation=Relation.IS_A,
                object=parent,
                method="setting",
                strength=round(strength, 3),
                reason=reason,
            )


class _Analogies:
    def __init__(self, index: NameIndex, parents: Mapping[Concept, Mapping[Concept, float]]) -> None:
        self._index, self._parents = index, parents
        self._above = cache(self._ancestors)
        self._main: defaultdict[Concept, dict[str, Name]] = defaultdict(dict)
        self._by_stems: defaultdict[tuple[str, Keys], list[Name]] = defaultdict(list)
        for name in index.names:
            self._by_stems[name.shape.lang, self._as_modifier(name.shape)].append(name)
            if name.preferred:
                self._main[name.concept][name.shape.lang] = name

    def of(self, child: Concept) -> Iterator[tuple[Concept, float, str]]:
        for name in self._main[child].values():
            if 1 < len(name.shape.stems) <= LONGEST_NAME:
                for found, chance, narrow, wide in (*self._by_head(name), *self._by_modifier(name)):
                    if found.concept != child and found.concept.role is Role.CLASS:
                        strength = TRUST * chance * BY_SYNONYM ** (2 - narrow.preferred - found.preferred)
                        yield (
                            found.concept,
                            strength * translation_trust(child, name.shape.lang),
                            f"“{narrow.phrase.text}” is a kind of “{wide.phrase.text}”",
                        )

    def by_setting(self, child: Concept, place: Concept) -> Iterator[tuple[Concept, float, Concept]]:
        """Give the classes whose names join the child's place and an ancestor, with that ancestor."""
        parents = {
            parent: chance for parent, chance in self._parents.get(child, {}).items() if chance >= LEAST_GENUS
        }
        for ancestor, chance in (parents | self._above(child)).items():
            for lang, wide in self._main[ancestor].items():
                if modifier := self._main[place].get(lang):
                    wanted = {*wide.shape.stems, *self._as_modifier(modifier.shape)}
                    for found in self._index.made_of(lang, wide.shape.head, sorted(wanted)):
                        if set(found.shape.stems) == wanted and found.concept not in (child, ancestor, place):
                            yield found.concept, chance * (1 if found.preferred else BY_SYNONYM), ancestor

    def _by_head(self, name: Name) -> Iterator[tuple[Name, float, Name, Name]]:
        """Give the names that join an ancestor's name with some of this one's modifiers."""
        lang, stems, head, _ = name.shape
        for wide, chance in self._wider(name):
            if not set(wide.shape.stems) <= set(stems):
                modifiers = [stem for stem in stems if stem != head]
                for found in self._index.made_of(lang, wide.shape.head, (*modifiers, *wide.shape.stems)):
                    kept = set(found.shape.stems)
                    whole = name.shape._replace(stems=(*stems, *wide.shape.stems))
                    sound = self._index.shapers[lang].keeps_sense(whole, found.shape)
                    if sound and not kept <= set(wide.shape.stems) and not kept <= set(stems):
                        yield found, chance, name, wide

    def _by_modifier(self, name: Name) -> Iterator[tuple[Name, float, Name, Name]]:
        """Give the names that have a wider term in the place of one that modifies this name's head."""
        lang, stems, head, _ = name.shape
        for start in range(len(stems)):
            for end in range(start + 1, len(stems) + 1):
                for narrow in (
                    () if head in stems[start:end] else self._by_stems.get((lang, stems[start:end]), ())
                ):
                    for wide, chance in self._wider(narrow):
                        wanted = (*stems[:start], *self._as_modifier(wide.shape), *stems[end:])
                        if not set(wanted) <= set(stems) and wide.shape.head != head:
                            for found in self._index.made_of(lang, head, wanted):
                                if set(found.shape.stems) == set(wanted):
                                    yield found, chance, narrow, wide

    def _wider(self, name: Name) -> Iterator[tuple[Name, float]]:
        for parent, chance in self._above(name.concept).items():
            wide = self._main[parent].get(name.shape.lang)
            if wide and not set(wide.shape.stems) > set(name.shape.stems):
                yield wide, chance

    def _as_modifier(self, shape: Shape) -> Keys:
        stem = self._index.shapers[shape.lang].stem
        return tuple(stem(word) if word == shape.head else word for word in shape.stems)

    def _ancestors(self, concept: Concept) -> dict[Concept, float]:
        found = level = {concept: 1.0}
        for _ in range(STEPS):
            level = {
                parent: chance * step
                for child, chance in level.items()
                for parent, step in self._parents.get(child, {}).items()
                if chance * step >= LEAST_CHANCE
            }
            found = level | found
        return {parent: chance for parent, chance in found.items() if parent != concept}
