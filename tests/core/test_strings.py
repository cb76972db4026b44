import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ontograft.fingerprints import Index, Numbering, Pieces
from ontograft.strings import Packed

LETTERS = st.sampled_from("\0\1 abßĀ\u0161\ud800\U0001f600")
TEXTS = st.lists(st.text(LETTERS, max_size=12), max_size=12)
seeded = settings(derandomize=True, deadline=None)


@seeded
@given(TEXTS)
def test_packed_strings_are_taken_sorted_and_stripped_as_python_does(texts):
    packed = Packed.of(texts)
    assert packed.unpack() == texts
    assert packed.take(packed.order()).unpack() == sorted(texts)
    assert packed.without(" ").unpack() == [text.replace(" ", "") for text in texts]


@seeded
@given(st.lists(TEXTS, max_size=4))
def test_a_text_keeps_its_number_from_batch_to_batch(batches):
    numbering, known = Numbering(), []
    for texts in batches:
        numbers, new = numbering.add(Pieces.of(texts).codes)
        known += [texts[at] for at in new]
        assert [known[number] for number in numbers] == texts
    assert len(set(known)) == len(known)


@seeded
@given(TEXTS, TEXTS)
def test_an_index_finds_what_a_list_has(listed, others):
    listed = sorted(set(listed))
    expected = [listed.index(text) if text in listed else -1 for text in others + listed]
    assert np.array_equal(Index(Pieces.of(listed)).find(others + listed), expected)
