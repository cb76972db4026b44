"""Tell the names of single things from the words for kinds."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ontograft.corpus import Tag
from ontograft.terms.candidates import Candidates, Floats
from ontograft.terms.marks import Mask


class Names:
    """Each public property has one entry per candidate."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._uses, self._share = candidates, candidates.uses, candidates.share_of

    @cached_property
    def is_name(self) -> Mask:
        """Whether it names one thing, such as a person or a place."""
        candidates, uses = self._candidates, self._uses
        # Where every noun has a capital, a tagger misses many names.
        mostly = uses.named > (0.2 if candidates.words.rules.capital_nouns else 0.75) * uses.telling
        untold = (uses.telling == 0) & (uses.proper > 2)
        countable = (self._share(uses.acronym) > 0.3) & self.countable & (self._share(uses.typed) < 0.5)
        return np.asarray((mostly | untold) & ~countable & (candidates.pos == Tag.NOUN))

    @cached_property
    def titled(self) -> Floats:
        """The share of its occurrences that have a capital which neither grammar nor position explains."""
        return self._share(self._uses.titled)

    @cached_property
    def abbreviated(self) -> Mask:
        """Whether its head is an acronym that the text never spells out."""
        return np.asarray(self._share(self._uses.acronym) == 1)

    @cached_property
    def countable(self) -> Mask:
        """Whether it is at times inflected or modified, as names seldom are: `HAWTs`, `genomic DNA`."""
        return np.asarray((self._uses.plural_acronym > 0) | (self._share(self._uses.modified) >= 0.1))
