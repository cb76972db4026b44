import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontograft
from ontograft.components import PREPROCESSOR
from ontograft.concepts import Origin, Role
from ontograft.fingerprints import Pieces, fingerprint
from ontograft.lexicon import Label, Lexicon
from ontograft.terms import TermOptions, build_terminology
from ontograft.terms.ids import concept_id


def lexicon(*rows):
    """Each row is a node, a language and its labels, the preferred one first."""
    labels = [Label(node, lang, text, text == texts[0]) for node, lang, *texts in rows for text in texts]
    return Lexicon("test", {row[0]: "" for row in rows}, labels, ())


@pytest.fixture
def build(annotate, registry):
    def build(texts, **lexicons):
        corpora = {lang: annotate(text, lang) for lang, text in texts.items()}
        return build_terminology(corpora, registry.build(PREPROCESSOR, "shallow"), TermOptions(), **lexicons)

    return build


@pytest.fixture
def spotted(context):
    def spotted(text, terms, lang="en"):
        found = context(text, lang, terms)
        return [found.terminology.concepts[at].label for at in found.terminology.mentions[lang].label]

    return spotted


def test_the_longest_match_wins(spotted):
    terms = ["artery", "carotid artery", "internal carotid artery", "artery wall"]
    text = "The Internal Carotid Arteries join an artery. A carotid artery wall is thin."
    assert spotted(text, terms) == ["internal carotid artery", "artery", "artery wall"]


def test_a_match_stays_within_a_sentence_and_whole_words(spotted):
    assert spotted("It hit the heart\n\nValves open. An X-ray helps.", ["heart valve", "ray"]) == []


def test_words_of_other_kinds_are_no_matches(spotted):
    text = "They can use a can. It is on the CAN."
    assert spotted(text, ["can", "CAN", "bus"]) == ["can", "CAN"]


def test_a_list_in_capitals_is_found_in_running_text(spotted):
    assert spotted("The lung lies by the heart.", ["LUNG", "HEART", "LIVER", "SKIN"]) == ["LUNG", "HEART"]


def test_a_given_term_has_the_variants_of_the_text(spotted):
    text = "The central nervous system (CNS) grows. The CNS ends. Bowman capsules and a hindlimb form."
    terms = ["central nervous system", "Bowman's capsule", "hind limb"]
    assert spotted(text, terms) == [terms[0]] * 3 + terms[1:]


def test_all_labels_in_all_languages_are_counted(build):
    given = lexicon(("k", "en", "kidney", "renal organ"), ("k", "de", "Niere"), ("k", "la", "ren"))
    terminology = build({"en": "Kidneys are renal organs.", "de": "Die Nieren filtern Blut."}, given=given)
    (kidney,) = terminology.concepts
    assert terminology.closed and (kidney.id, kidney.origin, kidney.frequency) == ("k", Origin.GIVEN, 3)
    assert kidney.labels == {"en": "kidney", "de": "Niere", "la": "ren"}
    assert [phrase.text for phrase in kidney.phrases] == ["kidney", "Niere", "renal organ"]
    assert terminology.find("de", terminology.analyse("de", ["Nieren"])[0].keys) == (kidney,)


def test_terms_that_share_a_label_stay_apart(build):
    given = lexicon(("a", "en", "nucleus of cell", "nucleus"), ("b", "en", "nucleus"))
    terminology = build({"en": "The nucleus divides."}, given=given)
    assert [concept.id for concept in terminology.find("en", ["nucleus"])] == ["b", "a"]
    assert terminology.concepts[terminology.mentions["en"].label[0]].id == "b"


def test_the_plural_label_of_a_collective_does_not_take_the_singulars_mentions(build):
    given = lexicon(("set", "en", "set of muscles", "muscles"), ("one", "en", "muscle"))
    terminology = build({"en": "A muscle contracts."}, given=given)
    assert [concept.id for concept in terminology.find("en", ["muscle"])] == ["one"]
    assert {c.id: c.synonyms for c in terminology.concepts}["set"] == {"en": ("muscles",)}


def test_a_bare_head_is_no_label_of_one_of_its_kinds(build):
    kinds = [(side, "en", f"{side} gyrus") for side in ("frontal", "temporal", "angular")]
    given = lexicon(("p", "en", "paraterminal gyrus", "gyrus"), *kinds)
    assert build({"en": []}, given=given).find("en", ["gyrus"]) == ()


def test_the_main_language_is_the_one_that_most_terms_have(build):
    given = lexicon(("k", "de", "Niere"), ("k", "en", "kidney"), ("l", "en", "liver"))
    terminology = build({"de": "Die Niere filtert Blut.", "en": []}, given=given)
    assert [concept.label for concept in terminology.concepts] == ["kidney", "liver"]


def test_the_ids_of_a_table_are_kept_even_if_they_are_its_labels(tmp_path):
    (tmp_path / "terms.tsv").write_text("id\tlabel\nrotor\trotor\nhub\thub\n")
    result = ontograft.learn(terms=tmp_path / "terms.tsv", lang="en", wordnets=[])
    assert {term.id for term in result.terms} == {"rotor", "hub"}


def test_odd_terms_keep_their_labels_and_get_distinct_ids(context):
    labels = [
        "Betz's law",
        "95% interval",
        "3:1 gear",
        "C",
        "C++",
        "C#",
        "Größe",
        "cell",
        "Cells",
        "=SUM(A1)",
        "-",
    ]
    concepts = context([], terms=labels).terminology.concepts
    assert sorted(c.label for c in concepts) == sorted(labels)
    assert len({c.id for c in concepts}) == len(labels)
    assert all(re.fullmatch(r"en-[\w-]*", c.id) and c.role == Role.CLASS for c in concepts)


def test_a_seed_class_is_recognised_by_any_label_and_not_extracted_again(build):
    seed = lexicon(
        ("http://x.org/WT", "", "wind turbine", "aerogenerator"), ("http://x.org/T", "en", "tower")
    )
    terminology = build({"en": "Aerogenerators have a gearbox. A wind turbine is tall."}, seed=seed)
    found = {c.label: (c.id, c.origin, c.frequency) for c in terminology.concepts if c.role == Role.CLASS}
    assert not terminology.closed
    assert found == {
        "wind turbine": ("http://x.org/WT", Origin.SEED, 2),
        "tower": ("http://x.org/T", Origin.SEED, 0),
        "gearbox": ("en-gearbox", Origin.TEXT, 1),
    }


def test_a_listed_term_that_the_seed_has_is_the_seeds_class(build):
    given = lexicon(("Rotor", "", "Rotor"), ("hub", "", "hub"))
    terminology = build({"en": []}, seed=lexicon(("http://x.org/R", "en", "rotor")), given=given)
    assert {c.id for c in terminology.concepts} == {"http://x.org/R", "en-hub"}


@pytest.mark.parametrize("seed", range(10))
def test_spotting_agrees_with_a_plain_search(spotted, seed):
    draw, nouns = random.Random(seed), ["turbine", "rotor", "gearbox"]
    terms = sorted({" ".join(draw.choices(nouns, k=draw.randint(1, 4))) for _ in range(12)})
    words = draw.choices(nouns, k=40)
    free, expected = [True] * len(words), {}
    for length in (4, 3, 2, 1):
        for start in range(len(words) - length, -1, -1):
            if (
                all(free[start : start + length])
                and (run := " ".join(words[start : start + length])) in terms
            ):
                free[start : start + length] = [False] * length
                expected[start] = run
    assert spotted("the " + " ".join(words), terms) == [expected[start] for start in sorted(expected)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab C+#%&.-_u2é²/=", min_size=1, max_size=6), unique=True, max_size=30))
def test_distinct_spellings_get_distinct_safe_ids(names):
    ids = [concept_id("en", f"{name} ") for name in names]
    assert len(set(ids)) == len(names)
    assert all(re.fullmatch(r"en-[A-Za-z0-9é_-]+", id) for id in ids)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=20), st.text(max_size=20))
def test_fingerprints_compose(first, second):
    pieces = Pieces.of([first, second])
    assert pieces.extend(pieces.value[:1], [1]).tolist() == [fingerprint(first + second)]
