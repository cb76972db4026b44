"""The labels and definitions in an ontology's triples."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator

from ontograft.iris import local_name
from ontograft.language_codes import language_code
from ontograft.lexicon import Label
from ontograft_plugins.lexicons.ontology.triples import (
    DEFINITIONS,
    FMA,
    LABEL,
    OWL,
    PREFERRED,
    SKOS_XL,
    SYNONYMS,
    Triples,
)
from ontograft_plugins.lexicons.parts import Draft, one_preferred

_WORD_BREAK = re.compile(r"_|(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORDS = re.compile(r"[^\W\d]{3,}")
_OPAQUE = re.compile(r"\d{4}")
_CAMEL_CASE = re.compile(r"([A-Z][a-zß-ÿ]+){2,}")


def labels_of(nodes: Collection[str], triples: Triples) -> list[Label]:
    """Give every node a preferred label in each language that it has one in, and its exact synonyms."""
    shown: dict[tuple[str, str], list[str]] = {}
    for node, text, lang in triples.texts[LABEL]:
        shown.setdefault((node, language_code(lang)), []).append(text)
    # An only `rdfs:label` is what Protégé shows, and what its users edit. Among several, the name decides.
    labels: list[Draft] = [
        (node, lang, texts[0], True) for (node, lang), texts in shown.items() if len(texts) == 1
    ]
    labels += _annotated(triples)
    for (node, lang), texts in shown.items():
        if len(texts) > 1:
            labels += [
                (node, lang, text, True) for text in sorted(texts, key=lambda text: not _spells(node, text))
            ]
    labels = [
        (node, lang, tidy, preferred)
        for node, lang, text, preferred in labels
        if node in nodes and (tidy := " ".join(unicodedata.normalize("NFC", text).split()))
    ]
    labels += [
        (node, lang, _spaced(text), False) for node, lang, text, _ in labels if _CAMEL_CASE.fullmatch(text)
    ]
    return one_preferred(labels + _names(nodes, labels))


def glosses_of(nodes: Collection[str], triples: Triples) -> dict[str, str]:
    glosses: dict[str, str] = {}
    for predicate in DEFINITIONS:
        for node, text, _ in triples.texts[predicate]:
            if node in nodes:
                glosses.setdefault(node, text)
    return glosses


def _annotated(triples: Triples) -> Iterator[Draft]:
    languages = _axiom_languages(triples)
    for predicate in (*PREFERRED, *SYNONYMS):
        is_fma, is_foreign = predicate.startswith(FMA), "non-English" in predicate
        for node, text, lang in triples.texts[predicate]:
            if is_fma:
                lang = languages.get((node, text)) or lang or ("" if is_foreign else "en")
            if lang or not is_foreign:
                yield (node, language_code(lang), text, predicate in PREFERRED)
    forms = {node: (text, lang) for node, text, lang in triples.texts[f"{SKOS_XL}literalForm"]}
    for kind in ("prefLabel", "altLabel"):
        for node, form in triples.pairs[SKOS_XL + kind]:
            if form in forms:
                yield (node, language_code(forms[form][1]), forms[form][0], kind == "prefLabel")


def _axiom_languages(triples: Triples) -> dict[tuple[str, str], str]:
    """The FMA gives a term's language not as a tag, but in an annotation of the term's axiom."""
    languages = {axiom: text for axiom, text, _ in triples.texts[f"{FMA}language"]}
    sources = {axiom: node for axiom, node in triples.pairs[f"{OWL}annotatedSource"] if axiom in languages}
    return {
        (sources[axiom], text): languages[axiom]
        for axiom, text, _ in triples.texts[f"{OWL}annotatedTarget"]
        if axiom in sources
    }


def _names(nodes: Collection[str], labels: list[Draft]) -> list[Draft]:
    """Use the end of an IRI as a label where there is no other, or where the labels translate the names."""
    texts: dict[str, list[str]] = {}
    for node, _, text, _ in labels:
        texts.setdefault(node, []).append(text)
    worded = [node for node in texts if _WORDS.fullmatch(local_name(node))]
    differing = [node for node in worded if not any(_spells(node, text) for text in texts[node])]
    translated = worded if 2 * len(differing) > len(texts) else []
    named = [node for node in nodes if node not in texts] + translated
    return [(node, "", _name(node), True) for node in named]


def _name(node: str) -> str:
    name = local_name(node)
    return (name if _OPAQUE.search(name) else _spaced(name)) or node


def _spells(node: str, text: str) -> bool:
    return re.sub(r"[\W_]", "", local_name(node)).casefold() == re.sub(r"[\W_]", "", text).casefold()


def _spaced(name: str) -> str:
    return " ".join(_WORD_BREAK.sub(" ", name).split())
