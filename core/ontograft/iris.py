"""The IRIs of concepts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*://|(urn|tag|file):", re.IGNORECASE)
# RFC 3987 allows more, but letters and digits are what every tool shows and reads back unchanged.
_NOT_IN_NAME = re.compile(r"[^\w.:~-]")
_NOT_IN_IRI = re.compile(r"[^\w.:~/?#@!$&'()*+,;=%\u00a1-\ud7ff-]|%(?![0-9A-Fa-f]{2})|\s")


def is_iri(text: str) -> bool:
    """Say whether an id is an absolute IRI, and not a name or a prefixed id such as `FMA:7088`."""
    return bool(_ABSOLUTE.match(text))


def local_name(iri: str) -> str:
    """Give the last part of an IRI, decoded: `Wind farm` for `http://x.org/a#Wind%20farm`."""
    parts = re.split("[#/]", iri.rstrip("#/"))
    return unquote(parts[-1] if len(parts) > 1 else parts[0].rpartition(":")[2])


def local_id(id: str) -> str:
    """Give the local name of an id that is an IRI, and any other as it is."""
    return local_name(id) if is_iri(id) else id


def checked_iri(text: str) -> str:
    """Validate an option that must be an absolute IRI."""
    if not is_iri(text) or legal(text) != text:
        raise ValueError(f"'{text}' is not an absolute IRI, such as https://example.org/wind")
    return text


def legal(iri: str) -> str:
    """Percent-encode what no IRI may hold, such as a space or a second `#`."""
    head, mark, fragment = _NOT_IN_IRI.sub(_encoded, iri).partition("#")
    return head + mark + fragment.replace("#", "%23")


def namespace(base: str) -> str:
    """Give what the IRIs of an ontology's own concepts start with."""
    return base if "#" in base or base.endswith("/") else f"{base}#"


def mint(ids: Iterable[str], base: str) -> dict[str, str]:
    """Give each id an IRI of its own. An id that is an IRI stays; another is named under the base."""
    every = sorted(ids)
    iris = {id: legal(id) for id in every if is_iri(id)}
    taken = set(iris.values())
    for id in every:
        if id not in iris:
            iri = namespace(base) + _NOT_IN_NAME.sub(_encoded, id)
            # A seed that was learned under the same base may use this IRI for a class since renamed.
            while iri in taken:
                iri += "+"
            iris[id] = iri
    return iris


def _encoded(found: re.Match[str]) -> str:
    return quote(found.group(), safe="", errors="surrogatepass")
