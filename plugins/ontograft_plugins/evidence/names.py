"""Is-a from the structure of names, in every language that a concept has a label in."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import dropwhile
from typing import NamedTuple

from ontograft.concepts import Concept, Origin, Role
from ontograft.context import Context
from ontograft.corpus import Tag
from ontograft.evidence import Evidence, Findings, Relation
from ontograft_plugins.evidence.heads import further_heads
from ontograft_plugins.evidence.inventory import Inventory, translation_trust
from ontograft_plugins.evidence.name_index import Match, Name, NameIndex
from ontograft_plugins.evidence.name_shape import glued_word
from ontograft_plugins.evidence.senses import Wordnets

STRENGTHS = {"head": 0.88, "compound": 0.8, "modifiers": 0.78, "suffix": 0.3}
"""The chance that a name is a kind of another that it contains in this way."""
NAME_METHODS = frozenset({*STRENGTHS, "synonym-name"})
SYNONYM = 0.55
"""The share of that chance that is left for each of the two labels that is not the preferred one."""
PROPER_NAME = 0.4
"""The share that is left for an individual, whose name need not describe it."""
MISLEADING = 0.4
"""The share that is left where a wordnet knows both names, and does not have one under the other."""
PAST_NOUN = 0.7
"""The share that is left where a modifier may belong to a noun that is left out: a *germ* line cell."""
GLUED = 0.3
"""The share that is left where a hyphen ties the word that is left out to the head."""
REWORDED = 0.92
"""The chance that a term is a synonym of one that it spells out."""
DISSENT = 0.7
"""The share that is left for each language in which both concepts have a label, if only one shows it."""
AGREEMENT = 0.4
"""How much of its own strength each further language adds."""


class _Find(NamedTuple):
    strength: float
    name: Name
    match: Match


class NameSource:
    """A wind turbine is a turbine, and a Rotorblatt is a Blatt; but a guinea pig is no pig."""

    def find(self, context: Context) -> Findings:
        inventory = Inventory(context)
        index = NameIndex([*inventory.concepts, *further_heads(inventory.concepts, context)], context.corpora)
        finds: defaultdict[tuple[Concept, Concept], dict[str, _Find]] = defaultdict(dict)
        reworded: list[Evidence] = []
        wordnets = Wordnets(context.wordnets)
        for name in index.names:
            for match in index.within(name.phrase, name.concept, nearer=("head",)):
                if match.way == "same" and _is_reworded(name, match.name):
                    reworded.append(_synonymy(name, match.name, inventory))
                if strength := _strength(name, match):
                    strength *= MISLEADING if wordnets.is_kind(name.phrase, match.name.phrase) is False else 1
                    by_language = finds[name.concept, match.name.concept]
                    if (
                        name.phrase.lang not in by_language
                        or strength > by_language[name.phrase.lang].strength
                    ):
                        by_language[name.phrase.lang] = _Find(strength, name, match)
        return Findings([*(_evidence(found, inventory, context) for found in finds.values()), *reworded])


def _is_reworded(name: Name, other: Name) -> bool:
    """Say whether a term of the text only spells another out: *layer of the image*, *image layer*."""
    longer = len(name.phrase.keys) > len(other.phrase.keys)
    return longer and name.concept.origin is Origin.TEXT and set(other.phrase.keys) <= set(name.phrase.keys)


def _synonymy(name: Name, other: Name, inventory: Inventory) -> Evidence:
    reason, quotes = f"“{name.phrase.text}” spells out “{other.phrase.text}”", inventory.example(name.concept)
    return Evidence(
        name.concept, Relation.SYNONYM, other.concept, "rewording", REWORDED, reason, quotes, count=0
    )


def _strength(name: Name, match: Match) -> float:
    if match.name.concept.role is Role.INDIVIDUAL:
        return 0.0
    share = translation_trust(name.concept, name.phrase.lang) * (
        PROPER_NAME if name.concept.role is Role.INDIVIDUAL else 1
    )
    share *= PAST_NOUN if match.way == "modifiers" and _skips_noun(name, match.name) else 1
    glued = name.concept.origin is Origin.TEXT and glued_word(name.phrase)
    share *= GLUED if glued and glued not in match.name.phrase.words else 1
    return STRENGTHS.get(match.way, 0.0) * share * SYNONYM ** (2 - name.preferred - match.name.preferred)


def _skips_noun(narrow: Name, wide: Name) -> bool:
    phrase, kept = narrow.phrase, set(wide.phrase.keys)
    front = dropwhile(lambda at: phrase.keys[at] not in kept, range(phrase.head))
    return any(phrase.keys[at] not in kept and phrase.tags[at] == Tag.NOUN for at in front)


def _evidence(by_language: Mapping[str, _Find], inventory: Inventory, context: Context) -> Evidence:
    """Make one piece of evidence of what the languages show, stronger as more of them agree."""
    finds = sorted(by_language.values(), key=lambda find: -find.strength)
    strength, name, match = finds[0]
    child, parent = name.concept, match.name.concept
    shared = len(child.labels.keys() & parent.labels.keys() & context.corpora.keys())
    strength *= DISSENT ** max(shared - 1, 0) if len(finds) == 1 else 1
    for other in finds[1:]:
        strength += (1 - strength) * other.strength * AGREEMENT
    method = match.way if name.preferred and match.name.preferred else "synonym-name"
    reason = "; ".join(f"“{find.name.phrase.text}” holds “{find.match.name.phrase.text}”" for find in finds)
    return inventory.is_a(child, parent, method, strength, reason)
