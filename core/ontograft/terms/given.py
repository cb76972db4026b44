"""Concepts that the user gives, as a term list or as a seed's classes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ontograft.concepts import Concept, Origin, Phrase, Role
from ontograft.errors import OntograftError
from ontograft.iris import local_id
from ontograft.language import Language
from ontograft.lexicon import Lexicon
from ontograft.matching import ids_mislead
from ontograft.terms.marks import is_acronym


@dataclass(eq=False)
class Entry:
    """A given concept, while its labels and occurrences are gathered."""

    id: str
    origin: Origin
    role: Role
    pos: str
    labels: dict[str, list[str]] = field(default_factory=dict)
    """The labels in each language, the preferred one first."""
    untagged: list[str] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    forms: dict[str, int] = field(default_factory=dict)
    score: float = 0.0
    main: Phrase | None = None
    """The preferred label in the main language."""
    collective: bool = False

    def texts(self, lang: str) -> list[str]:
        """List the labels to look for in one language. Those without a language are looked for in all."""
        return list(dict.fromkeys([*self.labels.get(lang, ()), *self.untagged]))

    def concept(self, languages: Sequence[str]) -> Concept:
        labels = {
            lang: self.labels[lang] for lang in [*languages, *sorted(self.labels)] if lang in self.labels
        }
        preferred = {lang: texts[0] for lang, texts in labels.items()}
        return Concept(
            self.id,
            preferred,
            {lang: tuple(texts[1:]) for lang, texts in labels.items() if len(texts) > 1},
            self.role,
            self.origin,
            self.pos,
            self.score,
            sum(self.forms.values()),
            tuple(sorted(self.forms, key=lambda form: (-self.forms[form], form.swapcase()))),
            tuple(sorted(self.phrases, key=lambda phrase: phrase.text != preferred.get(phrase.lang))),
        )


def given_entries(given: Lexicon | None, seed: Lexicon | None, languages: Sequence[str]) -> list[Entry]:
    """List the nodes of both. A term is a seed's class if it has its id, or has no id and its label."""
    if given and seed:
        _check_numbers(given, seed)
        listed = {label.node for label in given.labels if label.node == label.text}
        nodes = {
            node: pos for node, pos in given.nodes.items() if node not in listed or not seed.senses(node)
        }
        given = replace(given, nodes=nodes)
    entries: dict[str, Entry] = {}
    for lexicon, origin in ((seed, Origin.SEED), (given, Origin.GIVEN)):
        if lexicon is None:
            continue
        for node, pos in lexicon.nodes.items():
            role = Role.INDIVIDUAL if node in lexicon.individuals else Role.CLASS
            entries.setdefault(node, Entry(node, origin, role, pos or "NOUN"))
        for label in sorted(lexicon.labels, key=lambda label: not label.preferred):
            if label.node in entries and label.text.strip():
                entry = entries[label.node]
                lang = label.lang.partition("-")[0].lower() or languages[0]
                if label.text not in entry.labels.setdefault(lang, []):
                    entry.labels[lang].append(label.text)
                if not label.lang:
                    entry.untagged.append(label.text)
    for entry in entries.values():
        if not entry.labels:
            entry.labels[languages[0]] = [local_id(entry.id) or entry.id]
    return list(entries.values())


def _check_numbers(given: Lexicon, seed: Lexicon) -> None:
    """Refuse two tables that each number their rows, since row 1 of one is not row 1 of the other."""
    shared = {node: node for node in given.nodes if node.isdigit() and node in seed.nodes}
    if ids_mislead(shared, given, seed):
        raise OntograftError(
            f"{given.name} and {seed.name} use the same numbers as ids of different concepts; "
            "give those of one file a prefix"
        )


def by_coverage(languages: Sequence[Language], entries: Sequence[Entry]) -> list[str]:
    """Put first the language in which most entries have a label; of equals, one that has a wordnet."""
    labelled = Counter(lang for entry in entries for lang in entry.labels)
    codes = [language.code for language in languages]
    backed = {language.code for language in languages if entries and language.wordnet}
    return sorted(codes, key=lambda lang: (-labelled[lang], lang not in backed))


def given_acronyms(entries: Sequence[Entry], lang: str) -> set[str]:
    """List the labels that are acronyms. In a list that is all in capitals, none can be told."""
    texts = [text for entry in entries for text in entry.texts(lang)]
    if 2 * sum(map(str.isupper, texts)) > len(texts) > 3:
        return set()
    return {text for text in texts if len(text) <= 5 and is_acronym(text)}
