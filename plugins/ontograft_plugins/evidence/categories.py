"""Place terms in the categories of a classification, such as "Floor layers and tile setters"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy import sparse

from ontograft.concepts import LISTED, Concept
from ontograft.context import Context
from ontograft.corpus import Tag
from ontograft.evidence import Findings
from ontograft_plugins.evidence.glossary import titled
from ontograft_plugins.evidence.inventory import Inventory
from ontograft_plugins.evidence.name_shape import is_plural
from ontograft_plugins.evidence.resemblance import largest, nearest, vectorise
from ontograft_plugins.evidence.wording import Wording, wording

GRAM = 5
SYNONYM = 0.25
STEM = 6
"""Words of a description match if they open with this many letters in common."""
LONGEST_DESCRIPTION = 120
"""How many tokens under a title are read."""
NEIGHBOURS = 15
NEIGHBOURS_SHARE = 0.5
"""Like terms are in one category, so this share of a term's fit is the mean of its neighbours'."""
CANDIDATES = 20
"""How many categories a term passes on to its neighbours."""
NEAREST = 4
SHARPNESS = 4
"""Candidates share the chance in proportion to this power of their cosines."""
HALF = 0.2
"""The cosine at which a candidate with no rival has half the chance that a perfect match has."""
ALONE = 0.3
"""The doubt that is added for a term with labels in one language, whose words may agree by chance."""
LEAST_STRENGTH = 0.08


class CategorySource:
    """A category's name is a list, or a plural among singulars. Its members are named with its words."""

    def find(self, context: Context) -> Findings:
        inventory = Inventory(context)
        listed = [concept for concept in inventory.concepts if concept.origin in LISTED]
        wordings = {lang: wording(corpus.language) for lang, corpus in context.corpora.items()}
        categories = _categories(listed, wordings)
        if not categories:
            return Findings()
        concepts = inventory.concepts
        columns = [at for at, concept in enumerate(concepts) if concept in categories]
        fits: defaultdict[Concept, dict[Concept, float]] = defaultdict(dict)
        for row, column, fit in largest(_fits(concepts, columns, context), NEAREST + 1):
            if row != columns[column]:
                fits[concepts[row]][concepts[columns[column]]] = fit
        reason = "the category is named with words like its own, and those of similar terms"
        return Findings(
            [
                inventory.is_a(child, parent, "category", strength, reason)
                for child, found in fits.items()
                for parent, strength in _strengths(found, _trust(child))
                if child not in categories or _breadth(parent, wordings) > _breadth(child, wordings)
            ]
        )


def _fits(concepts: Sequence[Concept], columns: Sequence[int], context: Context) -> sparse.csr_array:
    """Score each concept for each category, by its name, its description and those of its neighbours."""
    stop_words = {lang: corpus.language.stop_words for lang, corpus in context.corpora.items()}
    names = vectorise([_grams(concept, stop_words) for concept in concepts])
    described = _descriptions(context)
    for at in columns:
        phrases = concepts[at].phrases
        described[concepts[at]] += [p.lang + key[:STEM] for p in phrases for key in p.keys]
    texts = vectorise([[(stem, 1.0) for stem in dict.fromkeys(described[concept])] for concept in concepts])
    both = sparse.hstack([names, texts], format="csr")
    own = nearest(both, both[columns], CANDIDATES)
    is_member = np.ones(len(concepts))
    is_member[columns] = 0
    members = sparse.diags_array(is_member) @ both
    alike = nearest(members, members, NEIGHBOURS + 1).power(2)
    alike.setdiag(0)
    total = alike.sum(axis=1)
    share = NEIGHBOURS_SHARE * (total > 0)
    return sparse.diags_array(1 - share) @ own + sparse.diags_array(share / total.clip(1e-9)) @ alike @ own


def _descriptions(context: Context) -> defaultdict[Concept, list[str]]:
    """Give the stems of the first content words under each concept's title."""
    found: defaultdict[Concept, list[str]] = defaultdict(list)
    for lang, corpus in context.corpora.items():
        is_content = np.isin(corpus.tag, (Tag.NOUN, Tag.VERB, Tag.ADJ))
        for entry in titled(corpus, context.terminology):
            end = min(
                corpus.document_starts[corpus.document[entry.start] + 1], entry.start + LONGEST_DESCRIPTION
            )
            keys = corpus.key[entry.start : end][is_content[entry.start : end]].tolist()
            for concept in entry.concepts:
                found[concept] += [lang + corpus.strings[key][:STEM] for key in keys]
    return found


def _categories(concepts: Sequence[Concept], wordings: Mapping[str, Wording]) -> set[Concept]:
    plural = {concept for concept in concepts if _is_plural(concept)}
    lists = {concept for concept in plural if _breadth(concept, wordings) > 1}
    return plural if len(plural) < len(concepts) / 2 and len(lists) > max(len(plural) / 10, 2) else set()


def _is_plural(concept: Concept) -> bool:
    labels = [phrase for phrase in concept.phrases if phrase.keys and concept.prefers(phrase)]
    return 2 * sum(is_plural(phrase, phrase.head) for phrase in labels) > len(labels)


def _breadth(concept: Concept, wordings: Mapping[str, Wording]) -> int:
    """Count the items that a name lists."""
    phrase = concept.phrases[0]
    return 1 + sum(word == "," or word.lower() in wordings[phrase.lang].conjunctions for word in phrase.words)


def _grams(concept: Concept, stop_words: Mapping[str, frozenset[str]]) -> Iterator[tuple[str, float]]:
    """Give runs of letters, which match across derivations and within compounds."""
    weights: dict[tuple[str, str], float] = {}
    for phrase in reversed(concept.phrases):
        weight = 1.0 if concept.prefers(phrase) else SYNONYM
        weights.update(
            {(phrase.lang, key): weight for key in phrase.keys if key not in stop_words[phrase.lang]}
        )
    for (lang, key), weight in weights.items():
        word = f"<{key}>"
        count = len(word) - GRAM + 1
        yield from ((lang + word[at : at + GRAM], weight / count**0.5) for at in range(count))


def _trust(concept: Concept) -> float:
    languages = len({phrase.lang for phrase in concept.phrases}) or 1
    return 1 - ALONE / languages


def _strengths(cosines: Mapping[Concept, float], trust: float) -> Iterator[tuple[Concept, float]]:
    total = sum(cosine**SHARPNESS for cosine in cosines.values())
    for parent, cosine in cosines.items():
        strength = trust * cosine**SHARPNESS / total * cosine**2 / (cosine**2 + HALF**2) if cosine else 0.0
        if strength >= LEAST_STRENGTH:
            yield parent, strength
