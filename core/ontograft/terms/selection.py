"""Which candidates may become classes, whatever the scorer, and how many do."""

from __future__ import annotations

import numpy as np

from ontograft.corpus import Ints, Tag
from ontograft.terms.candidates import Candidates, Floats
from ontograft.terms.marks import Mask

_FEWEST_CLASSES, _MOST_CLASSES = 25, 4000
_LONG_SHOT, _LIKELY = 0.25, 0.55
_CENTRAL = 0.25
"""The share of classes that are chosen for how much the text speaks of them."""
_LIKELY_CLASSES = 100
"""However small the corpus, this many classes are kept if they are likely terms."""


def choose_classes(candidates: Candidates, scores: Floats, order: Ints, top: int | None) -> Ints:
    """Give the `top` candidates that can be classes, in the given order; all for 0.

    By default their number grows with the corpus: about 70 for 1,500 words, and 1,000 for 300,000.
    """
    order = order[classlike(candidates)[order]]
    if top is not None:
        return order[: top or None]
    size = candidates.size
    order = order[candidates.variety[order] >= 1 + (size > 10_000) + (size > 200_000)]
    count = int(min(max(1.5 * size**0.51, _FEWEST_CLASSES), _MOST_CLASSES))
    are_chances = ((scores >= 0) & (scores <= 1)).all()
    if are_chances:
        order = order[scores[order] >= _LONG_SHOT]
        count = max(count, min(int((scores[order] >= _LIKELY).sum()), _LIKELY_CLASSES))
    # Rare technical words fill the top of a large corpus, but a hierarchy needs `heart` and `bone` too.
    weight = scores[order] * candidates.frequency[order] if are_chances else scores[order]
    central = np.zeros(len(order), bool)
    central[np.argsort(-weight, kind="stable")[: int(_CENTRAL * count)]] = True
    return np.asarray(order[central | (np.cumsum(~central) <= count - central.sum())])


def classlike(candidates: Candidates) -> Mask:
    """Say which candidates name a kind of thing, as far as their words and their use show."""
    traits, names = candidates.traits, candidates.names
    cut = traits.fragment | traits.nested | traits.verbal | ~traits.nominal
    scrap = traits.boilerplate | traits.symbolic | traits.numbered
    empty = traits.generic | traits.vague | traits.described
    named = names.is_name | (names.abbreviated & ~names.countable) | (traits.lettered & (names.titled > 0.5))
    # These shapes are mostly chance, so they count only once the text has repeated them.
    loose = traits.definite | traits.lettered | (traits.links > 1) | (candidates.length - traits.links > 4)
    loose |= (names.titled > 0.8) & (candidates.length > 1)
    unproven = candidates.variety < np.select([loose, traits.links > 0], [3, 2], 1)
    return np.asarray((candidates.pos == Tag.NOUN) & ~(cut | scrap | empty | named | unproven))
