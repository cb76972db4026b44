"""Where a corpus is cut into shards makes no difference to its counts."""

import numpy as np
import pytest

from ontograft import corpus as corpus_module
from ontograft.components import EVIDENCE_SOURCE
from ontograft.terms import TermOptions
from ontograft.terms.ranking import Ranking
from ontograft.testing.samples import ODD_TEXTS, TEXTS
from ontograft.workers import HERE

# Each of these needs another document: to explain its acronym, or to show that its adjective is bound.
SPREAD = [
    "The horizontal-axis wind turbine (HAWT) is a machine.",
    "Two HAWTs stand on the wind farm.",
    "We saw the windfarm and a HAWT.",
    *(f"The small intestine {verb} food." for verb in ("holds", "moves", "digests", "absorbs")),
    "A small kettle is a vessel.",
]


def counts(corpus):
    candidates = Ranking(corpus, TermOptions(), HERE).candidates
    words = candidates.words
    occurrences = candidates.start, candidates.end, candidates.owner, candidates.whole
    by_type = [counted[words.type] for counted in candidates.word_uses]
    return [*occurrences, candidates.example, candidates.variety, *candidates.uses, *by_type, words.first]


@pytest.mark.parametrize("size", [1, 30, 80])
def test_the_sum_of_the_shards_is_the_count_of_the_whole(annotate, monkeypatch, size):
    corpus = annotate([*SPREAD, "", *TEXTS, ""])
    whole = counts(corpus)
    monkeypatch.setattr(corpus_module, "SHARD_TOKENS", size)
    assert len(corpus.cuts()) > 1
    for expected, found in zip(whole, counts(corpus), strict=True):
        assert np.array_equal(expected, found)


def test_patterns_find_the_same_in_shards(context, registry, monkeypatch):
    run, source = context([*SPREAD, *TEXTS]), registry.build(EVIDENCE_SOURCE, "patterns")
    whole = source.find(run).evidence
    monkeypatch.setattr(corpus_module, "SHARD_TOKENS", 1)
    assert whole and source.find(run).evidence == whole


def test_shards_of_odd_text_cover_the_corpus(annotate, monkeypatch):
    corpus = annotate(ODD_TEXTS)
    monkeypatch.setattr(corpus_module, "SHARD_TOKENS", 1)
    parts = [corpus.part(cut) for cut in corpus.cuts()]
    assert [document for part in parts for document in part.documents] == list(corpus.documents)
    assert np.array_equal(np.concatenate([part.form for part in parts]), corpus.form)
    assert len(Ranking(corpus, TermOptions(), HERE).words.type) > 0
