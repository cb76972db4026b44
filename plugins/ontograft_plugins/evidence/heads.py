"""The heads of names that are not among the concepts. Assembly adds those that several share."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from ontograft.concepts import Concept, Phrase, Role
from ontograft.context import Context
from ontograft.corpus import Tag
from ontograft_plugins.evidence.senses import look_up

FEWEST_TRANSLATIONS = 3
AGREED = 0.5
"""A word translates a head if it heads this share of the translations of that head's names."""


def further_heads(concepts: Sequence[Concept], context: Context) -> list[Concept]:
    """Give the heads. Each has phrases in the languages in which the concepts' labels agree on a word for it.

    These only serve to match names: they are not sure enough to be labels.
    """
    heads = _heads(concepts, context)
    by_key = {_key(head): head for head in heads}
    phrases: defaultdict[Concept, list[Phrase]] = defaultdict(list)
    for lang, found in _translations(concepts, {*by_key, *map(_key, concepts)}).items():
        words = [word for word in found if found[word] in by_key]
        for word, phrase in zip(words, context.terminology.analyse(lang, words), strict=True):
            if phrase.keys and not context.terminology.find(lang, phrase.keys):
                phrases[by_key[found[word]]].append(phrase)
    return [replace(head, phrases=(*head.phrases, *phrases[head])) for head in heads]


def _key(concept: Concept) -> tuple[str, ...]:
    return concept.lang, *(key for phrase in concept.phrases[:1] for key in phrase.keys)


def _translations(
    concepts: Sequence[Concept], nouns: Container[tuple[str, ...]]
) -> dict[str, dict[str, tuple[str, ...]]]:
    """Give, by language, the `_key` of the head among `nouns` that each word stands for most often."""
    pairs: Counter[tuple[str, str, tuple[str, str]]] = Counter()
    totals: Counter[tuple[str, tuple[str, str]]] = Counter()
    spellings: dict[tuple[str, str], str] = {}
    for concept in (concept for concept in concepts if len(concept.labels) > 1):
        labels = {p.lang: p for p in concept.phrases if p.keys and concept.prefers(p)}
        if main := labels.pop(concept.lang, None):
            head = main.lang, main.keys[main.head]
            for lang, phrase in labels.items():
                word = phrase.parts[-1] if phrase.parts else phrase.words[phrase.head]
                pairs[lang, spellings.setdefault((lang, word.casefold()), word), head] += 1
                totals[lang, head] += 1
    found: defaultdict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for (lang, word, head), count in pairs.most_common():
        agreed = count >= max(FEWEST_TRANSLATIONS, AGREED * totals[lang, head])
        if head in nouns:
            found[lang].setdefault(word, head if agreed else ())
    return found


def _heads(concepts: Sequence[Concept], context: Context) -> list[Concept]:
    terminology = context.terminology
    words: defaultdict[str, set[str]] = defaultdict(set)
    for concept in concepts:
        phrase = concept.phrases[0] if concept.phrases and concept.role is not Role.INDIVIDUAL else None
        if phrase and phrase.tags[phrase.head] == Tag.NOUN:
            head = phrase.words[phrase.head]
            if len(phrase.words) > 1 and head.isalpha() and len(head) > 2:
                words[phrase.lang].add(head)
            if len(phrase.parts) > 1:
                words[phrase.lang].add(phrase.parts[-1])
    heads: list[Concept] = []
    for lang in sorted(words):
        found = terminology.analyse(lang, sorted(words[lang], key=lambda word: (len(word), word.swapcase())))
        nouns = [phrase for phrase in found if phrase.keys and phrase.tags[phrase.head] != Tag.ADJ]
        # A head must be a noun in its own right, which the last word of a Latin name is not.
        listed = [phrase for phrase in nouns if any(look_up(wordnet, phrase) for wordnet in context.wordnets)]
        heads += [head for head in map(terminology.concept, listed or nouns) if listed or head.frequency]
    present = set(concepts)
    return [head for head in dict.fromkeys(heads) if head not in present]
