"""What evidence sources, pattern learners and vector spaces may look at."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontograft.workers import HERE, Workers

if TYPE_CHECKING:
    from ontograft.corpus import Corpus
    from ontograft.evidence import Evidence
    from ontograft.lexicon import Lexicon
    from ontograft.terms import Terminology


@dataclass(frozen=True, eq=False)
class Context:
    """The run so far. It never holds a gold standard."""

    corpora: Mapping[str, Corpus]
    """One corpus for each language of the run. It is empty for a language that only the labels have."""
    terminology: Terminology
    wordnets: Sequence[Lexicon] = ()
    known: Sequence[Evidence] = ()
    """What is true for certain: the seed's statements, and those that the user has accepted."""
    evidence: Sequence[Evidence] = ()
    """What the earlier sources have found."""
    random_seed: int = 0
    background: bool = True
    """Whether general knowledge may be used. It may not if the user has turned the wordnets off."""
    workers: Workers = HERE
    """Where the run may have its work done."""
