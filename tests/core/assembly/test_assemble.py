import random
from graphlib import TopologicalSorter

import numpy as np
import pytest

from ontograft.assembly import AssemblyOptions, assemble
from ontograft.assembly.ranker import Examples, Ranker
from ontograft.concepts import Concept, Origin, Role
from ontograft.errors import OntograftError
from ontograft.evidence import Evidence, Quote, Relation
from ontograft.ontology import Claim, Status, Verdicts

IS_A, PART_OF = Relation.IS_A, Relation.PART_OF


def concept(label, role=Role.CLASS, origin=Origin.TEXT, **fields):
    return Concept(label, {"en": label}, role=role, origin=origin, **fields)


def claim(subject, object, strength=0.97, relation=IS_A, method="third-party", **fields):
    subject, object = (concept(end) if isinstance(end, str) else end for end in (subject, object))
    return Evidence(subject, relation, object, method, strength, **fields)


def built(*evidence, verdicts=None, **options):
    terms = {end for item in evidence for end in (item.subject, item.object) if end.role is not Role.TERM}
    return assemble(list(terms), evidence, verdicts or Verdicts(), AssemblyOptions(**options))


def pairs(ontology, relation=IS_A, status=Status.ASSERTED):
    return {
        (s.subject, s.object) for s in ontology.statements if (s.relation, s.status) == (relation, status)
    }


def test_likely_claims_are_asserted_and_the_next_best_suggested():
    ontology = built(claim("oak", "tree"), claim("oak", "timber", 0.3), claim("fern", "tree", 0.3))
    assert pairs(ontology) == {("oak", "tree")}
    assert pairs(ontology, status=Status.SUGGESTED) == {("oak", "timber"), ("fern", "tree")}


def test_of_two_opposite_claims_the_likelier_stands():
    ontology = built(claim("pump", "machine", 0.98), claim("machine", "pump", 0.9))
    assert [(s.subject, s.object) for s in ontology.statements] == [("pump", "machine")]


def test_an_implied_edge_is_neither_asserted_nor_suggested():
    ontology = built(claim("oak", "tree"), claim("tree", "plant"), claim("oak", "plant"))
    assert {(s.subject, s.object) for s in ontology.statements} == {("oak", "tree"), ("tree", "plant")}


def test_reasons_add_up_unless_they_read_the_same_sentence():
    def confidence(*texts):
        evidence = [
            claim("oak", "tree", 0.6, method=f"m{n}", quotes=(Quote("d", text),))
            for n, text in enumerate(texts)
        ]
        return built(*evidence).statements[0].confidence

    assert confidence("One.") == confidence("One.", "One.") < confidence("One.", "Two.")


def kinds_of(parent, count):
    return [claim(f"{parent} {number}", parent) for number in range(count)]


@pytest.mark.parametrize("relation", [IS_A, PART_OF])
def test_a_statement_needs_more_confidence_the_more_classes_inherit_it(relation):
    def status(strength, below):
        ontology = built(claim("command", "error", strength, relation), *kinds_of("command", below))
        return next(s.status for s in ontology.statements if s.object == "error")

    assert status(0.75, 0) is Status.ASSERTED
    assert status(0.75, 60) is Status.SUGGESTED
    assert status(0.99, 60) is Status.ASSERTED


def test_an_accepted_edge_carries_any_number_of_classes():
    ontology = built(claim("command", "error", 1, method="user"), *kinds_of("command", 300))
    assert ("command", "error") in pairs(ontology)


def test_a_part_that_is_far_commoner_than_its_whole_is_only_suggested():
    def is_asserted(frequency):
        part, whole = concept("steel", frequency=frequency), concept("hinge", frequency=5)
        return bool(pairs(built(claim(part, whole, 0.75, PART_OF)), PART_OF))

    assert is_asserted(5) and not is_asserted(500)


def test_a_term_with_many_children_is_not_merged_on_one_sentence():
    synonymy = claim("valve", "check valve", 0.85, Relation.SYNONYM)
    assert pairs(built(synonymy), Relation.SYNONYM)
    assert not pairs(built(synonymy, *kinds_of("valve", 10)), Relation.SYNONYM)


def test_a_name_of_several_words_is_no_label_of_a_class():
    name = concept("Green Valley", Role.INDIVIDUAL)
    assert not pairs(
        built(claim(concept("farm", frequency=9), name, relation=Relation.SYNONYM)), Relation.SYNONYM
    )


def test_a_part_is_no_kind():
    ontology = built(claim("blade", "rotor", 0.9), claim("blade", "rotor", 0.98, PART_OF))
    assert (pairs(ontology), pairs(ontology, PART_OF)) == (set(), {("blade", "rotor")})


def test_a_named_thing_is_an_instance_and_never_a_parent():
    oslo = concept("Oslo", Role.INDIVIDUAL)
    ontology = built(claim(oslo, "city"), claim("harbour", oslo))
    assert [(s.subject, s.relation) for s in ontology.statements] == [("Oslo", Relation.INSTANCE_OF)]


def test_a_parent_is_added_only_if_several_share_it():
    valve, gauge = (concept(label, Role.TERM, Origin.ADDED) for label in ("valve", "gauge"))
    ontology = built(claim("ball valve", valve), claim("gate valve", valve), claim("rain gauge", gauge))
    assert pairs(ontology) == {("ball valve", "valve"), ("gate valve", "valve")}
    assert (ontology.concepts["valve"].role, ontology.concepts["gauge"].role) == (Role.CLASS, Role.TERM)


def test_a_sure_synonym_becomes_a_label_and_brings_its_evidence():
    main, other = concept("kneecap", frequency=9), concept("patella", frequency=2)
    ontology = built(claim(other, main, 0.9, Relation.SYNONYM), claim(other, "bone"))
    assert ontology.concepts["kneecap"].synonyms == {"en": ("patella",)}
    assert ontology.concepts["patella"].role is Role.TERM
    assert pairs(ontology) == {("kneecap", "bone")}


def test_given_terms_are_never_merged():
    one, other = (concept(label, origin=Origin.GIVEN) for label in ("kneecap", "patella"))
    ontology = built(claim(one, other, 0.99, Relation.SYNONYM))
    assert {found.role for found in ontology.concepts.values()} == {Role.CLASS}


def test_a_rejected_claim_does_not_return_by_a_detour():
    rejected = Verdicts(rejected=frozenset({Claim("whale", IS_A, "fish")}))
    ontology = built(
        claim("whale", "fish"), claim("whale", "swimmer", 0.9), claim("swimmer", "fish"), verdicts=rejected
    )
    assert pairs(ontology) == {("swimmer", "fish")}
    assert pairs(ontology, status=Status.REJECTED) == {("whale", "fish")}


def test_nothing_comes_under_two_disjoint_classes_of_the_seed():
    plant, animal, coral = (concept(label, origin=Origin.SEED) for label in ("plant", "animal", "coral"))
    seed = [claim(plant, animal, 1, Relation.DISJOINT, "seed"), claim(coral, animal, 1, method="seed")]
    ontology = built(*seed, claim("sea fan", coral, 0.99), claim("sea fan", plant, 0.98), further_threshold=0)
    assert pairs(ontology) == {("coral", "animal"), ("sea fan", "coral")}


def test_evidence_only_suggests_a_move_of_a_seed_class():
    ontology = built(claim(concept("oak", origin=Origin.SEED), "tree"))
    assert (pairs(ontology), pairs(ontology, status=Status.SUGGESTED)) == (set(), {("oak", "tree")})


def test_a_seed_with_a_cycle_ends_with_a_warning(caplog):
    ontology = built(claim("a", "b", 1, method="seed"), claim("b", "a", 1, method="seed"))
    assert len(pairs(ontology)) == 1
    assert "cycle" in caplog.text


def test_a_seed_teaches_which_method_to_trust():
    kinds = [concept(f"kind {n}", origin=Origin.SEED) for n in range(60)]
    right, wrong = (concept(label, origin=Origin.SEED) for label in ("right", "wrong"))
    new = [claim("new", right, 0.5, method="sound"), claim("new", wrong, 0.6, method="unsound")]
    lessons = [claim(wrong, concept("top", origin=Origin.SEED), 1, method="seed")]
    for kind in kinds:
        lessons += [claim(kind, right, 1, method="seed"), claim(kind, right, 0.5, method="sound")]
        lessons += [claim(kind, wrong, 0.6, method="unsound")]

    def best(*evidence):
        return next(s.object for s in built(*evidence).statements if s.subject == "new")

    assert (best(*new), best(*new, *lessons)) == ("wrong", "right")


def test_the_ranker_learns_calibrated_chances():
    rng = np.random.default_rng(0)
    odds, weak = rng.normal(size=4000), rng.integers(2, size=4000).astype(float)
    truth = rng.random(4000) < 1 / (1 + np.exp(2 * weak - odds))
    ranker = Ranker.fit([Examples(odds, {"weak": weak}, truth, np.ones(4000))], penalty=0.04)
    assert (ranker.scale, ranker.weights["weak"]) == pytest.approx((1, -2), abs=0.2)


def test_weights_that_are_no_ranker_are_named(tmp_path):
    (tmp_path / "ranker.json").write_text("[1]")
    with pytest.raises(OntograftError, match=r"ranker\.json"):
        built(claim("oak", "tree"), ranker=tmp_path / "ranker.json")


@pytest.mark.parametrize("seed", range(25))
def test_any_evidence_in_any_order_gives_one_hierarchy_without_cycle_or_shortcut(seed):
    rng = random.Random(seed)
    nodes = [
        concept(f"n{n}", rng.choice([Role.CLASS, Role.CLASS, Role.TERM]), score=rng.random())
        for n in range(14)
    ]
    relations = [IS_A, IS_A, IS_A, PART_OF, Relation.SYNONYM]
    evidence = [
        claim(
            *rng.sample(nodes, 2), rng.uniform(0.5, 1), rng.choice(relations), rng.choice(["head", "pattern"])
        )
        for _ in range(50)
    ]
    ontology = built(*evidence)
    assert ontology == built(*rng.sample(evidence, len(evidence)))
    for relation in (IS_A, PART_OF):
        edges = pairs(ontology, relation)
        parents = {child: {parent for other, parent in edges if other == child} for child, _ in edges}
        above = {}
        for node in TopologicalSorter(parents).static_order():  # raises on a cycle
            further = set().union(*(above[parent] for parent in parents.get(node, ())))
            assert further.isdisjoint(parents.get(node, ()))
            assert ontology.concepts[node].role is Role.CLASS
            above[node] = further | parents.get(node, set())
