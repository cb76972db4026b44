"""The default scorer."""

import numpy as np

from ontograft.corpus import Tag
from ontograft.fingerprints import Index, Pieces
from ontograft.terms import Candidates, Floats, Kind, Mark, Mask, Words
from ontograft_plugins.scorers.general import UNKNOWN, general_shares
from ontograft_plugins.scorers.keyness import word_keyness

_REACH = 3
"""How many words on either side show whether an occurrence is in running text."""


class Termhood:
    """The logistic function of a sum of log odds, so that scores compare between corpora and languages.

    A single word is a term if it is key: much commoner here than in general language. A phrase is one if its
    words are key and the text treats it as a unit: it stands alone in varied contexts, and longer terms are
    built on it. The weights are round numbers, set by hand, and the same for every language.
    """

    def score(self, candidates: Candidates) -> Floats:
        shares = general_shares(candidates.words)
        counts = candidates.words.counts
        keyness = np.clip(word_keyness(candidates, shares), -0.5, 3)
        keyness *= np.where(keyness > 0, counts / (counts + 0.7), 1)  # a word seen once may be chance
        inherited = _keyness_of_parts(candidates.words, keyness)
        strange = _strange(candidates.words, shares, inherited)
        key = candidates.mean_within(keyness)
        variety = np.log(np.clip(candidates.variety, 0.3, 15))
        built_on = np.log1p(np.minimum(candidates.frequency - candidates.alone, 6))
        odds = (
            np.where(candidates.length == 1, 1.5 * key + 0.2 * variety, key + variety + 0.4 * built_on)
            + _central(candidates, key)
            + 0.5 * candidates.mean_within(inherited)
            - _doubts(candidates)
            - 1.5 * np.minimum(candidates.within(strange), 2)
            - 3 * np.maximum(0.7 - _prose(candidates, strange), 0)
            - 2.2
        )
        return np.asarray(1 / (1 + np.exp(-odds)))


def _central(candidates: Candidates, key: Floats) -> Floats:
    """Favour what a corpus is about: `heart` is an everyday word, and still a core term of anatomy."""
    used = np.where(candidates.length == 1, candidates.frequency, candidates.variety)
    return np.asarray(0.7 * np.clip(key - 0.2, 0, 1) * np.log1p(used / np.sqrt(candidates.size + 1) * 8))


def _doubts(candidates: Candidates) -> Floats:
    """Sum the log odds against each candidate."""
    traits, words = candidates.traits, candidates.words
    content = candidates.within(words.of_kind(Kind.NOUN, Kind.ADJECTIVE, Kind.PARTICIPLE))
    weighed = (
        (2.0, candidates.names.is_name),
        (1.5, np.maximum(2 * candidates.names.titled - 1, 0)),
        (1.5, candidates.names.abbreviated),
        (1.0, candidates.names.abbreviated & ~candidates.names.countable),
        (1.5, traits.verbal),
        (2.0, traits.stray),
        (1.0, traits.nested),
        (0.5, candidates.pos == Tag.ADJ),
        (1.5, candidates.pos == Tag.VERB),
        (2.0, traits.fragment & (candidates.length > 1)),
        (3.0, traits.boilerplate),
        (2.5, traits.symbolic),
        (1.5, traits.numbered),
        (1.5, traits.lettered),
        (2.5, traits.generic),
        (0.5, traits.broad_head),
        (1.5, traits.vague),
        (1.5, traits.described),
        (0.7, traits.links),
        (1.0, traits.definite),
        (0.3, np.maximum(content - 2, 0)),
    )
    return np.asarray(sum(weight * sign for weight, sign in weighed))


def _keyness_of_parts(words: Words, keyness: Floats) -> Floats:
    """Give for each word type that is a compound the mean keyness of its parts, and for the others 0."""
    corpus, compounds = words.corpus, words.corpus.layer("compound")
    labels = np.full(len(keyness), -1, np.int32)
    np.maximum.at(labels, np.repeat(words.type, np.diff(words.first))[compounds.start], compounds.label)
    types = np.flatnonzero(labels >= 0)
    inherited = np.zeros(len(keyness))
    if len(types):
        parts = [corpus.strings[label].lower() for label in labels[types].tolist()]
        index, known = Index(words.pieces), np.append(np.maximum(keyness, 0.01), 0.01)
        first = index.find([f"{text.partition('+')[0]} " for text in parts])
        last = index.find([f"{text.rpartition('+')[2]} " for text in parts])
        inherited[types] = (known[first] + known[last]) / 2
    return inherited


def _strange(words: Words, shares: Floats, inherited: Floats) -> Mask:
    """Say of each word whether it may be a misprint, a variable or foreign: unknown, and short or rare."""
    unknown = (shares <= UNKNOWN) & (inherited == 0) & (words.counts < 3)
    short = (words.letters <= 4) & (words.letters > 1) & (shares < 100 * UNKNOWN)
    strange = (unknown | short)[words.type] & words.marked(Mark.WORD)
    acronyms = np.flatnonzero(words.marked(Mark.ACRONYM))
    strange[acronyms[words.counts[words.type[acronyms]] >= 10]] = False
    return np.asarray(strange)


def _prose(candidates: Candidates, strange: Mask) -> Floats:
    """Give the share of plain words around each candidate. It is low in formulas, tables and references."""
    words = candidates.words
    commas = np.isin(words.pieces.codes, Pieces.of([", ", ". "]).codes)[words.type]
    plain = (words.marked(Mark.WORD | Mark.STOP) & ~strange) | commas
    padded = np.pad(plain, _REACH, constant_values=True).view(np.int8)
    window = np.zeros(len(words) + _REACH + 1, np.int8)
    for at in range(_REACH):
        window += padded[at : at + len(window)]
    return candidates.share(window[candidates.start] + window[_REACH:][candidates.end]) / (2 * _REACH)
