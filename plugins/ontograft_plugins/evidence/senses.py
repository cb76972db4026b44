"""Choose the senses of a wordnet that fit the domain.

The terms of a domain crowd into a few parts of a wordnet. Each term spreads one vote over its senses, and a
sense is likely where the other terms' votes are dense (after the conceptual density of Agirre and Rigau):

    density(node) = (votes under it + K * density(its parent)) / (nodes under it + K)
    P(sense) ~ density(sense) ** DENSITY_POWER / rank ** RANK_DECAY
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache

from ontograft.concepts import Phrase
from ontograft.language import Language
from ontograft.lexicon import Lexicon, LinkType
from ontograft_plugins.evidence.wording import wording

K = 12.0
RANK_DECAY = 1.4
DENSITY_POWER = 0.7
ROUNDS = 2
WIDEST = 0.15
"""A node with a larger share of the wordnet under it says too little."""
LONGEST_ACRONYM = 5
BACKGROUND = 0.15
"""The density, as a share of the average, that a sense has even with no term near it."""
UNLISTED = 0.08
"""The weight of a sense that the wordnet lacks, as a share of that of a first sense of average density."""

Chances = Mapping[str, float]


def look_up(wordnet: Lexicon, phrase: Phrase) -> list[str]:
    """List the noun senses of a phrase, as it is written or else without its inflection."""
    if not phrase.keys:
        return []
    for word in dict.fromkeys(
        (phrase.text, " ".join((*phrase.words[:-1], phrase.keys[-1])), " ".join(phrase.keys))
    ):
        if found := noun_senses(wordnet, word, phrase.lang):
            return found
    return []


def noun_senses(wordnet: Lexicon, word: str, lang: str) -> list[str]:
    """List a word's senses as a noun. `ice` has none of those of `ICE`."""
    senses = [node for node in wordnet.senses(word, lang) if wordnet.nodes[node] in ("NOUN", "")]
    if len(word) > LONGEST_ACRONYM:
        return senses
    return [
        node
        for node in senses
        if any(
            label.text.casefold() == word.casefold() and label.text.isupper() == word.isupper()
            for label in wordnet.labels_of(node)
        )
    ]


def words_of(wordnet: Lexicon, node: str, lang: str) -> list[str]:
    return [label.text for label in wordnet.labels_of(node) if label.lang in (lang, "")]


def is_vague(wordnet: Lexicon, node: str, language: Language) -> bool:
    """Say whether a node would tell a user nothing as a class."""
    words = words_of(wordnet, node, language.code)[:2]
    return not wording(language).vague.isdisjoint(word.casefold() for word in words)


class Wordnets:
    """What a run's wordnets say of two names, in any of their senses."""

    def __init__(self, wordnets: Sequence[Lexicon]) -> None:
        self._wordnets = wordnets
        self._senses = cache(look_up)

    def is_kind(self, child: Phrase, parent: Phrase) -> bool | None:
        """Say whether the first is, or is under, the second. Give None if no wordnet can tell."""
        answers = {
            lies_under(self._senses(wordnet, child), self._senses(wordnet, parent), wordnet.ancestors)
            for wordnet in self._wordnets
        }
        return True if True in answers else False if False in answers else None


def lies_under(
    narrow: Collection[str], wide: Collection[str], ancestors: Callable[[str], Iterable[str]]
) -> bool | None:
    """Say whether any of some senses is, or is under, any of others. Give None if there is no telling."""
    if not wide:
        return None
    above = {node for sense in narrow for node in ancestors(sense)}
    return not above.union(narrow).isdisjoint(wide) or (False if above else None)


class Senses:
    """The chance of each sense of each of a domain's words."""

    def __init__(self, wordnet: Lexicon, words: Iterable[Sequence[str]]) -> None:
        """Take, for each of the domain's words, its senses in the wordnet's order."""
        self.ancestors = cache(wordnet.ancestors)
        self._wordnet = wordnet
        self._parent = {
            node: parents[0]
            for node in wordnet.nodes
            if (parents := wordnet.targets(node, LinkType.HYPERNYM))
        }
        self._path = cache(self._path_from_top)
        self.size = _sizes(self._parent)
        self._chances = {tuple(senses): usual_chances(senses) for senses in words if senses}
        self._mean = max(len(self._chances), 1) / max(len(wordnet.nodes), 1)
        for _ in range(ROUNDS):
            self._votes = self._count(self._chances.values())
            self._weights = {senses: self._weigh(senses) for senses in self._chances}
            self._chances = {senses: _normalised(weights) for senses, weights in self._weights.items()}
        self._votes = self._count(self._chances.values())

    def chances(self, senses: Sequence[str]) -> Mapping[str, float]:
        """Give the chance of each sense. They sum to less than 1: the wordnet may lack the right one."""
        key = tuple(senses)
        if key not in self._weights:
            self._weights[key] = self._weigh(key)
        weights = self._weights[key]
        total = sum(weights.values()) + UNLISTED * len(key) ** 0.5
        return {sense: weight / total for sense, weight in weights.items()}

    def realms(self, chances: Chances) -> dict[str, float]:
        """Add up chances by realm: the widest node above a sense that is still one kind of thing."""
        realms: defaultdict[str, float] = defaultdict(float)
        for sense, chance in chances.items():
            realms[next((node for node in self._path(sense) if not self.is_too_wide(node)), sense)] += chance
        return realms

    def is_too_wide(self, node: str) -> bool:
        return self.size[node] > WIDEST * len(self._wordnet.nodes)

    def _weigh(self, senses: tuple[str, ...]) -> dict[str, float]:
        own = self._count([self._chances.get(senses, {})])
        weights = _priors(senses)
        for sense in senses:
            density = self._mean
            for node in self._path(sense):
                votes = max(self._votes.get(node, 0.0) - own.get(node, 0.0), 0.0)
                density = (votes + K * density) / (self.size[node] + 1 + K)
            weights[sense] *= (density / self._mean + BACKGROUND) ** DENSITY_POWER
        return weights

    def _count(self, words: Iterable[Mapping[str, float]]) -> dict[str, float]:
        votes: defaultdict[str, float] = defaultdict(float)
        for chances in words:
            for sense, chance in chances.items():
                for node in self._path(sense):
                    votes[node] += chance
        return votes

    def _path_from_top(self, node: str) -> list[str]:
        path = [node, *self._wordnet.targets(node, LinkType.INSTANCE_OF)[:1]]
        while (parent := self._parent.get(path[-1])) and parent not in path:
            path.append(parent)
        return path[::-1]


def usual_chances(senses: Sequence[str]) -> dict[str, float]:
    """Give the chance of each sense in a text of unknown domain."""
    return _normalised(_priors(senses))


def _priors(senses: Sequence[str]) -> dict[str, float]:
    return {sense: rank**-RANK_DECAY for rank, sense in enumerate(senses, 1)}


def _normalised(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def _sizes(parent: Mapping[str, str]) -> Counter[str]:
    """Count the nodes under each node, from the leaves up."""
    waiting = Counter(parent.values())
    sizes: Counter[str] = Counter()
    queue = [node for node in parent if node not in waiting]
    for node in queue:
        if above := parent.get(node):
            sizes[above] += sizes.get(node, 0) + 1
            waiting[above] -= 1
            if not waiting[above]:
                queue.append(above)
    return sizes
