import random
import re

import pytest

import ontograft
from ontograft.concepts import Origin, Role
from ontograft.documents import HOLE, Document
from ontograft.errors import OntograftError
from ontograft.terms import TermOptions, rank_terms, term_table

WIND = [
    "A wind turbine has a rotor. The rotor blades turn a generator. Wind turbines stand in wind farms.",
    "The gearbox of a wind turbine is heavy. Ice forms on a rotor blade. A windfarm needs a substation.",
    "Each wind farm has an anemometer. The nacelle holds the gearbox and the generator.",
]


@pytest.fixture
def terms(annotate):
    def terms(texts, lang="en", **options):
        return {c.label: c for c in rank_terms({lang: annotate(texts, lang)}, TermOptions(**options))}

    return terms


@pytest.fixture
def classes(context):
    return lambda texts, lang="en": {
        c.label: c for c in context(texts, lang).terminology.concepts if c.role == Role.CLASS
    }


def test_labels_are_words_that_people_write(terms):
    found = terms("The data show heat loss. Diabetes needs analysis.")
    assert {"data", "diabetes", "analysis"} <= set(found)
    assert not {"datum", "diabete", "analysi"} & set(found)


def test_a_name_in_lower_case_gets_no_singular_that_the_text_lacks(terms):
    found = terms("We start the postgres. The postgres is slow. We moved to Postgres. Some meiocytes divide.")
    assert {"postgres", "meiocyte"} <= set(found)


def test_what_a_reader_left_out_is_no_part_of_a_term(terms):
    found = terms(f"Die {HOLE}-Datei steuert den Drucker. Eine {HOLE}-Datei fehlt.", "de")
    assert "Drucker" in found and not [label for label in found if HOLE in label]


def test_an_untranslated_passage_gives_no_terms_of_its_function_words(terms):
    found = terms("Der Drucker ist neu. Install the Drucker with the Treiber, unless they can print.", "de")
    assert "Drucker" in found and not [label for label in found if {"the", "they"} & set(label.split())]


def test_a_heading_counts_for_the_terms_below_it(terms):
    found = terms("Wind Turbines and Rotor Blades\n\nA wind turbine has a rotor blade.")
    assert {label: c.frequency for label, c in found.items()} == {"wind turbine": 2, "rotor blade": 2}
    assert set(found["wind turbine"].forms) == {"wind turbine", "Wind Turbines"}


def test_a_german_noun_is_one_concept_with_its_capital(terms):
    found = terms("Das Rotorblatt dreht sich. An den Rotorblättern haftet Eis.", "de")
    assert [(label, c.frequency) for label, c in found.items() if "otorbl" in label] == [("Rotorblatt", 2)]


def test_a_term_seen_only_in_the_plural_is_labelled_in_the_singular(classes):
    assert {"metal", "drug"} <= set(classes("Copper and other metals corrode. Drugs such as digoxin help."))


def test_only_real_acronyms_are_merged(terms):
    found = terms(
        "Loads peak at high altitudes (Smith et al., 1995). We use a mixed model (MM). "
        "BP (blade pitch) varies."
    )
    assert {label: c.synonyms for label, c in found.items() if c.synonyms} == {
        "mixed model": {"en": ("MM",)},
        "blade pitch": {"en": ("BP",)},
    }


def test_an_acronym_counts_for_its_long_form_but_a_word_spelt_like_it_does_not(terms):
    found = terms("We use a mixed model (MM). The MM is slow, as MMs are. The gap is measured in mm.")
    assert set(found["mixed model"].forms) == {"mixed model", "MM", "MMs"}
    assert (found["mixed model"].id, found["mixed model"].frequency) == ("en-mixed_model", 4)


def test_an_acronym_with_two_meanings_is_merged_with_neither(terms):
    found = terms("The blood pressure (BP) rose. The blade pitch (BP) fell.")
    assert not found["blood pressure"].synonyms and not found["blade pitch"].synonyms


def test_two_letters_that_are_used_far_from_their_definition_are_not_merged(terms):
    elsewhere = [f"The CA signed key {number}." for number in range(6)]
    assert not terms(["The carotid artery (CA) is wide.", *elsewhere])["carotid artery"].synonyms


def test_the_long_form_has_a_word_for_each_letter_if_it_can(terms):
    assert terms("It forms the embryonic endoderm (EE).")["embryonic endoderm"].synonyms == {"en": ("EE",)}


@pytest.mark.parametrize(
    ("lang", "text", "label"),
    [
        ("de", "Das Gelenk ist alt. Er klagt über Schmerzen des linken Gelenks.", "linkes Gelenk"),
        ("de", "Die Zelle teilt sich. Man färbt sie mit den weißen Zellen.", "weiße Zelle"),
        ("fr", "On voit les artères coronaires.", "artère coronaire"),
        ("fr", "On voit les nerfs spinaux.", "nerf spinal"),
        ("es", "Vemos las arterias renales.", "arteria renal"),
    ],
)
def test_adjectives_agree_with_the_singular_of_a_label(terms, lang, text, label):
    assert label in terms(text, lang)


def test_a_text_in_capitals_gives_the_same_classes(classes):
    assert {"wind turbine", "gearbox", "rotor blade"} <= set(classes([text.upper() for text in WIND]))


def test_a_number_or_letter_can_be_part_of_a_term(terms):
    assert {"type 2 diabetes", "vitamin C"} <= set(terms("People with type 2 diabetes need more vitamin C."))


def test_an_adjective_of_degree_stays_only_where_it_is_bound(classes):
    text = (
        "The small intestine is long. Food enters a small intestine. Villi line this small intestine too. "
        "A large stomach lies above. The stomach churns."
    )
    assert {"small intestine", "stomach"} <= set(classes(text))
    assert "large stomach" not in classes(text)


def test_a_stop_word_is_one_word():
    with pytest.raises(ValueError, match="'wind farm' is not one word"):
        TermOptions(stopwords=["wind farm"])


def test_the_central_nouns_of_a_large_corpus_are_classes(data):
    result = ontograft.learn(data / "anatomy/corpus/wikipedia_de.jsonl.gz", settings={"evidence": []})
    found = {concept.label for concept in result.terms if concept.role == Role.CLASS}
    assert {"Herz", "Muskel", "Knochen", "Schilddrüse"} <= found
    assert not {"Beispiel", "Teil", "Weblink", "Jahr"} & found
    assert 300 < len(found) < 1000


def test_hyphens_and_spaces_make_variants(terms):
    found = terms("A wind farm is big. Two wind farms merged. The windfarm grew. A wind-farm failed.")
    assert found["wind farm"].frequency == 4
    assert "windfarm" not in found


def test_a_german_compound_is_not_merged_with_its_adjective_and_noun(terms):
    found = terms("Die Großstadt wächst. Eine große Stadt schrumpft.", "de")
    assert found["Großstadt"].frequency == 1


def test_hyphenated_words_are_never_cut(terms):
    found = terms("A horizontal-axis wind turbine is common. An X-ray tube is not.")
    assert {"horizontal-axis wind turbine", "X-ray tube"} <= set(found)
    assert not [label for label in found if label.startswith(("axis", "ray"))]


def test_a_phrase_that_is_only_ever_part_of_another_is_no_term(terms):
    found = terms("We built a horizontal axis wind turbine. They sell a vertical axis wind turbine.")
    assert "horizontal axis wind turbine" in found
    assert not {"axis wind turbine", "axis wind"} & set(found)


def test_no_term_reaches_across_a_hole_or_a_sentence(terms):
    found = terms(f"It has a rotor {HOLE} blade. It has a gearbox\n\nbearing failure is rare.")
    assert not [label for label in found if re.search("rotor.*blade|gearbox.*bearing", label)]


def test_a_page_header_and_statistics_are_no_top_terms(terms):
    sentences = [sentence for text in WIND for sentence in text.split(". ")]
    pages = [
        f"Zephyr Aerodynamics Bulletin, page {page}\n\n{sentence.rstrip('.')} (95% CI, p = 0.0{page})."
        for page, sentence in enumerate(sentences, 1)
    ]
    top = list(terms("\n\n".join(pages)))[:8]
    assert "wind turbine" in top
    assert not [label for label in top if re.search(r"CI|%|\bp\b|Bulletin|page", label, re.IGNORECASE)]


def test_only_kinds_of_things_become_classes(context):
    text = (
        "Figure 2 has a number of examples. Other turbines and different gearboxes rotate slowly in Denmark. "
        "A large turbine is aerodynamic. The gearbox weighs 40 kg."
    )
    concepts = context(text).terminology.concepts
    assert {c.label for c in concepts if c.role == Role.CLASS} == {"turbine", "gearbox"}
    listed = {c.label: (c.role, c.pos) for c in concepts}
    assert listed["Denmark"] == (Role.INDIVIDUAL, "NOUN")
    assert listed["aerodynamic"] == (Role.TERM, "ADJ")
    assert listed["rotate"] == (Role.TERM, "VERB")


def test_terms_with_a_preposition_are_whole(terms):
    assert "angle d'attaque" in terms("L'angle d'attaque varie. On règle les angles d'attaque.", "fr")
    assert terms("The angle of attack varies. Both angles of attack do.")["angle of attack"].frequency == 2


def test_a_text_without_terms_names_the_stage(context):
    with pytest.raises(OntograftError, match="term extraction found no terms"):
        context("the of and")


def test_options_narrow_the_candidates(terms):
    assert all(c.frequency >= 3 for c in terms(WIND, min_frequency=3).values())
    assert not [label for label in terms(WIND, max_words=1) if " " in label]
    assert not [label for label in terms(WIND, stopwords=["Turbine"]) if "turbine" in label]


def test_a_domain_is_one_category(terms):
    documents = [
        Document("a", "The rotor turns. The rotor needs oil.", categories=("wind",)),
        Document("b", "The soup needs oil.", categories=("food",)),
    ]
    found = terms(documents, domain="wind")
    assert "soup" not in found
    assert (found["rotor"].frequency, found["oil"].frequency) == (2, 1)
    with pytest.raises(OntograftError, match="Did you mean 'wind'"):
        terms(documents, domain="wnd")


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_documents_makes_no_difference(context, seed):
    shuffled = random.Random(seed).sample(WIND, len(WIND))
    assert term_table(context(shuffled).terminology.concepts) == term_table(
        context(WIND).terminology.concepts
    )


def test_more_text_leaves_the_ids_alone(terms):
    before, after = terms(WIND), terms([*WIND, "Rotor Blades and Gearboxes fail."])
    assert {c.id for c in before.values()} <= {c.id for c in after.values()}


def test_tokens_lead_to_their_concept(context):
    found = context("A wind turbine has a horizontal-axis rotor. Other wind turbines stand in Denmark.")
    corpus, terminology = found.corpora["en"], found.terminology
    forms = [corpus.strings[form] for form in corpus.form]

    def at(first, count):
        return terminology.at(corpus, forms.index(first), forms.index(first) + count)

    assert any(at("wind", 2) is concept for concept in terminology.concepts)
    fresh = at("turbine", 1)
    assert (fresh.label, fresh.role, fresh.frequency) == ("turbine", Role.TERM, 2)
    assert fresh not in terminology.concepts
    assert at("Denmark", 1).role == Role.INDIVIDUAL
    assert [at("axis", 2), at("Other", 3), at("A", 3), at("rotor", 0), at("Denmark", 2)] == [None] * 5


def test_a_phrase_leads_to_a_known_or_an_added_concept(context):
    terminology = context(WIND).terminology
    known, new = map(terminology.concept, terminology.analyse("en", ["Wind-Turbines", "tidal turbine"]))
    assert (known.id, known.origin) == ("en-wind_turbine", Origin.TEXT)
    assert (new.id, new.origin, new.label) == ("en-tidal_turbine", Origin.ADDED, "tidal turbine")


@pytest.mark.parametrize(
    ("lang", "label", "head"),
    [
        ("en", "wind turbine", "turbine"),
        ("en", "head of the femur", "head"),
        ("en", "vitamin C", "vitamin"),
        ("en", "cell (biology)", "cell"),
        ("en", "state-of-the-art sensor", "sensor"),
        ("fr", "angle d'attaque", "angle"),
        ("de", "Muskel des Arms", "Muskel"),
        ("es", "arteria carótida externa", "arteria"),
    ],
)
def test_the_head_of_a_label(context, lang, label, head):
    (phrase,) = context([], lang, [label]).terminology.concepts[0].phrases
    assert phrase.words[phrase.head] == head
    assert len(phrase.words) == len(phrase.keys) == len(phrase.tags)


@pytest.mark.parametrize("seed", range(8))
def test_any_text_gives_distinct_concepts_whose_mentions_are_in_order(context, seed):
    draw = random.Random(seed)
    pieces = [
        *" ".join(WIND).split(),
        "-",
        "(",
        ")",
        "WT",
        "(WT)",
        "'s",
        "C++",
        "3:1",
        "\n\n",
        HOLE,
        "é",
        "Ω",
    ]
    text = "".join(draw.choice(pieces) + draw.choice(["", " ", " ", " "]) for _ in range(300))
    terminology = context(text).terminology
    assert len({c.id for c in terminology.concepts}) == len(terminology.concepts)
    assert all(c.label and c.forms and c.phrases and 0 <= c.score <= 1 for c in terminology.concepts)
    mentions = terminology.mentions["en"]
    assert len(mentions) and (mentions.start < mentions.end).all()
    assert (mentions.end[:-1] <= mentions.start[1:]).all()
