"""The words that the taxonomy's sources need to know of a language: its `taxonomy.toml`."""

from functools import cache

from ontograft.language import Language
from ontograft.options import Options


class Wording(Options):
    """All words are in lower case."""

    negations: frozenset[str] = frozenset()
    """Words that deny the next modifier: a *non*-motile cell is no motile cell."""
    privatives: frozenset[str] = frozenset()
    """Modifiers that deny the head: a *false* fruit is no fruit."""
    prefixes: frozenset[str] = frozenset()
    """Prefixes that narrow a word: a *micro*tubule is a tubule."""
    derivations: tuple[str, ...] = ()
    """Endings that a modifier may lose: an intestin*al* cell is a cell of the intestin*e*."""
    conjunctions: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    participles: tuple[str, ...] = ()
    """Endings of verb forms that go on with a noun phrase, and do not make a sentence of it."""
    relatives: frozenset[str] = frozenset()
    """Words that open a relative clause."""
    of: frozenset[str] = frozenset()
    """The prepositions that attach a noun to another within one name."""
    places: frozenset[str] = frozenset()
    """Further prepositions that say where a thing belongs: a muscle *in* the forearm."""
    kinds: frozenset[str] = frozenset()
    """Heads that say nothing: a *type* of pump is a pump."""
    vague: frozenset[str] = frozenset()
    """Words from the top of a wordnet that would tell a user nothing as the name of a class."""
    amounts: frozenset[str] = frozenset()
    """Heads that say nothing before a noun with no article: a *piece* of bone is bone."""
    parts: frozenset[str] = frozenset()
    """Heads that show a part: a *part* of the rotor."""


@cache
def wording(language: Language) -> Wording:
    return language.settings("taxonomy", Wording)
