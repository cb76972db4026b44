import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from ontograft.iris import checked_iri, local_id, mint


@pytest.mark.parametrize(
    ("id", "base", "iri"),
    [
        ("en-wind_turbine", "https://example.org/o", "https://example.org/o#en-wind_turbine"),
        ("de-größe", "https://example.org/o/", "https://example.org/o/de-größe"),
        ("FMA:7088", "https://example.org/o#", "https://example.org/o#FMA:7088"),
        ("C# 5%", "urn:mine", "urn:mine#C%23%205%25"),
        ("http://example.com/seed#A%20b", "urn:mine", "http://example.com/seed#A%20b"),
        ("http://example.com/a b", "urn:mine", "http://example.com/a%20b"),
    ],
)
def test_an_iri_follows_from_the_id(id, base, iri):
    assert mint([id], base) == {id: iri}


def test_a_new_concept_never_takes_the_iri_of_a_seeds_class():
    iris = mint(["blade", "urn:mine#blade"], "urn:mine")
    assert iris["urn:mine#blade"] == "urn:mine#blade" != iris["blade"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sets(st.text(min_size=1, max_size=4), max_size=8))
def test_any_ids_get_distinct_valid_iris(ids):
    iris = mint(ids, "https://example.org/o")
    assert len({NamedNode(iri) for iri in iris.values()}) == len(ids)


@pytest.mark.parametrize("text", ["wind", "example.org/wind", "https://example.org/my ontology"])
def test_a_base_must_be_an_absolute_iri(text):
    with pytest.raises(ValueError, match="not an absolute IRI"):
        checked_iri(text)


def test_the_local_name_is_the_decoded_last_part():
    names = {
        "http://x.org/a#Wind%20farm": "Wind farm",
        "http://x.org/a/FMA:7088/": "FMA:7088",
        "urn:x:rotor": "rotor",
        "urn:x:wind#FMA:7088": "FMA:7088",
        "FMA:7088": "FMA:7088",
        "and/or": "and/or",
    }
    assert {id: local_id(id) for id in names} == names
