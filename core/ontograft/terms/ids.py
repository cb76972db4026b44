"""Concept ids that are readable, the same in every run, and safe in an IRI, an XML name and a spreadsheet."""

from ontograft.terms.words import VERB_MARK

_NAMED = {
    " ": "_",
    VERB_MARK: "-verb",
    "+": "-plus",
    "#": "-sharp",
    "%": "-percent",
    "&": "-and",
    ".": "-dot",
}


def concept_id(lang: str, spelling: str) -> str:
    """Make `en-wind_turbine` or `en-c-plus-plus`. Distinct spellings give distinct ids."""
    name = spelling.removesuffix(" ")
    if name.isascii() and name.replace(" ", "").isalnum():
        return f"{lang}-{name.replace(' ', '_')}"
    return f"{lang}-{''.join(map(_escaped, name))}"


def _escaped(character: str) -> str:
    if character.isalnum() and (character.isascii() or (character.isalpha() and character >= "À")):
        return character
    return _NAMED.get(character) or f"-u{ord(character):x}-"
