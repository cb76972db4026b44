import random
from collections import Counter
from dataclasses import replace

import pytest

import ontograft
from ontograft.components import LANGUAGE
from ontograft.errors import OntograftError
from ontograft.evidence import Relation
from ontograft_plugins.evidence.classifier import TopClasses

LANGUAGES = ("en", "de", "fr", "es")
DEVICES = ["pump", "turbine", "compressor"]


def learned(tmp_path, terms, **options):
    (tmp_path / "terms.txt").write_text("\n".join(terms), encoding="utf-8")
    ontology = ontograft.learn(terms=tmp_path / "terms.txt", lang="en", **options).ontology
    labels = {id: concept.label for id, concept in ontology.concepts.items()}
    return {(labels[s.subject], labels[s.object]) for s in ontology.asserted(Relation.IS_A)}


@pytest.mark.parametrize(
    ("lang", "terms", "parent"),
    [
        ("en", ["pump", "wind turbine", "galvanometer"], "device"),
        ("en", ["zorbitis", "quuxitis", "blargemia"], "medical condition"),
        ("de", ["Pumpe", "Gasturbine", "elektrischer Motor"], "Gerät"),
        ("de", ["Verdichtung", "Ernte", "Kalibrierung"], "Vorgang"),
        ("fr", ["vitesse du vent", "longueur", "pression"], "grandeur"),
        ("es", ["hierro", "madera", "aceite de oliva"], "sustancia"),
    ],
)
def test_nouns_compounds_and_endings_find_a_top_class(likely, lang, terms, parent):
    found = dict(likely("top-classes", terms, lang=lang))
    assert [found.get(term) for term in terms] == [parent] * 3


@pytest.mark.parametrize("term", ["port", "print driver", "event handler", "scan", "toy pump", "PUMP"])
def test_a_name_whose_class_depends_on_the_field_gets_none(likely, term):
    found = likely("top-classes", [term, *DEVICES, "nurse", "pilot", "judge", "harvest", "repair", "search"])
    assert term not in {child for child, _ in found}


def test_a_class_with_few_members_gives_way_to_its_parent(tmp_path):
    assert learned(tmp_path, ["pump", "bicycle", "helmet"]) == {
        (term, "artifact") for term in ("pump", "bicycle", "helmet")
    }
    assert learned(tmp_path, ["pump", "anger"]) == set()


def test_a_name_that_has_a_parent_needs_no_top_class(tmp_path):
    assert {pair for pair in learned(tmp_path, [*DEVICES, "gas turbine"]) if pair[0] == "gas turbine"} == {
        ("gas turbine", "turbine")
    }


def test_an_unclear_word_follows_its_children_if_it_has_such_a_sense(likely):
    children = ["artery", "vein", "capillary", "venule"]

    def placed(word):
        found = likely("top-classes", [word, *children], is_a=[(child, word) for child in children])
        return {parent for child, parent in found if child == word}

    assert placed("vessel") == {"anatomical structure"}
    assert placed("option") == set()


def test_a_label_that_the_run_may_mean_otherwise_is_no_top_class(tmp_path):
    found = learned(tmp_path, ["plant", "power plant", "shrub", "grass", "weed", "bacterium"])
    assert ("shrub", "organism") in found
    assert not {("plant", "organism"), ("grass", "plant")} & found


def test_the_users_own_class_stands_for_a_top_class(tmp_path):
    assert learned(tmp_path, ["Organisation", "ministry"]) == {("ministry", "Organisation")}


def test_no_top_class_is_added_beside_a_seed(tmp_path):
    (tmp_path / "seed.obo").write_text("[Term]\nid: X:1\nname: person\n")
    assert learned(tmp_path, [*DEVICES, "nurse"], seed=tmp_path / "seed.obo") == {("nurse", "person")}


def test_without_wordnets_there_are_no_top_classes(tmp_path):
    assert learned(tmp_path, DEVICES)
    assert not learned(tmp_path, DEVICES, wordnets=[])


def test_a_claim_that_leads_to_another_top_class_is_doubted():
    def confidence(parent):
        result = ontograft.learn(texts=[f"Die Turbine ist eine {parent}."], lang="de")
        return max(s.confidence for s in result.ontology.statements if s.evidence[0].method == "definition")

    assert confidence("Maschine") > confidence("Krankheit") + 0.05


def test_a_parent_that_is_no_class_is_named(registry, tmp_path):
    (tmp_path / "top-classes.toml").write_text('[classes.tool]\nparent = "thing"\n')
    with pytest.raises(OntograftError, match="the parent of 'tool', 'thing', is no class"):
        replace(registry.build(LANGUAGE, "en"), folder=tmp_path).settings("top-classes", TopClasses)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_noun_is_listed_twice(registry, lang):
    table = registry.build(LANGUAGE, lang).settings("top-classes", TopClasses)
    nouns = Counter([*table.unclear, *(noun for entry in table.classes.values() for noun in entry.nouns)])
    assert [noun for noun, count in nouns.items() if count > 1] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_listed_nouns_come_only_under_their_own_classes(registry, likely, lang):
    classes = registry.build(LANGUAGE, lang).settings("top-classes", TopClasses).classes
    listed = {noun: label for label, entry in classes.items() for noun in entry.nouns if noun.isalpha()}
    aliases = {alias for label, entry in classes.items() for alias in (label, *entry.aliases)}
    terms = random.Random(0).sample(sorted(listed.keys() - aliases), 150)
    found = dict(likely("top-classes", terms, lang=lang))
    assert len(found.keys() & set(terms)) > 120
    for term in found.keys() & set(terms):
        label = listed[term]
        while label and label != found[term]:
            label = classes[label].parent
        assert label, term
