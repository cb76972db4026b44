import pytest

import ontograft
from ontograft.documents import Document
from ontograft.evidence import Relation


@pytest.mark.parametrize(
    ("lang", "child", "parent"),
    [
        ("en", "wind turbine", "turbine"),
        ("en", "mouse retinal cell", "retinal cells"),
        ("en", "valve of the pump", "valve"),
        ("en", "heavy steel door", "heavy door"),
        ("en", "lining of the small intestine", "intestinal lining"),
        ("en", "microturbine", "turbine"),
        ("de", "Rotorblatt", "Blatt"),
        ("de", "elektrische Wasserpumpe", "Pumpe"),
        ("fr", "pompe à eau", "pompe"),
        ("es", "bomba hidráulica", "bomba"),
    ],
)
def test_a_name_is_a_kind_of_the_name_that_it_holds(likely, lang, child, parent):
    found = likely("names", [child, parent], lang=lang)
    assert (child, parent) in found
    assert (parent, child) not in found


@pytest.mark.parametrize(
    ("lang", "term", "other"),
    [
        ("en", "guinea pig", "pig"),
        ("en", "false floor", "floor"),
        ("en", "non-return valve", "return valve"),
        ("en", "valve of the pump", "pump"),
        ("en", "wall of the upper tank", "upper wall"),
        ("en", "nurses and midwives", "midwives"),
        ("en", "class B fire", "class A fire"),
        ("en", "oil-free water-cooled pump", "oil-cooled pump"),
        ("en", "station", "ion"),
        ("en", "policy officer", "police officer"),
        ("en", "intergalactic dust", "galactic dust"),
        ("fr", "pompe à eau", "eau"),
    ],
)
def test_a_name_may_mislead(likely, lang, term, other):
    assert (term, other) not in likely("names", [term, other], lang=lang)


def test_only_the_nearest_name_is_a_parent(likely):
    terms = ["cardiac muscle cell", "muscle cell", "cell"]
    assert likely("names", terms) == {("cardiac muscle cell", "muscle cell"), ("muscle cell", "cell")}


def test_a_modifier_of_a_noun_that_is_left_out_counts_for_less(likely):
    terms = ["oil tank valve", "oil valve", "heavy manual valve", "heavy valve"]
    assert ("heavy manual valve", "heavy valve") in likely("names", terms, least=0.7)
    assert ("oil tank valve", "oil valve") not in likely("names", terms, least=0.7)


def test_a_keyword_makes_no_compound(likely):
    assert ("gearlever", "lever") in likely("names", ["gearlever", "gear", "lever"])
    assert ("createuser", "user") not in likely("names", ["createuser", "CREATE", "user"])


def test_a_command_with_a_hyphen_is_no_kind_of_its_last_word():
    frames = ["Run {} twice.", "They rely on {} at night.", "We replaced {} today.", "Is {} slow?"]
    terms = ["a tarball", "the tarball", "fetch-tarball", "a source tarball"]
    found = asserted(
        ontograft.learn(texts=[f.format(term) for f in frames for term in terms], lang="en").ontology
    )
    assert {child for child, parent in found if parent == "tarball"} == {"source tarball"}


def test_a_term_that_spells_another_out_is_its_synonym_and_both_keep_their_parent(likely):
    terms = ["valve of the pump", "pump valve", "valve"]
    assert likely("names", terms) == {("valve of the pump", "valve"), ("pump valve", "valve")}
    frames = [
        "We measured {} twice.",
        "They rely on {} for cooling.",
        "Plants report {} daily.",
        "Is {} high?",
    ]
    texts = [frame.format(term) for frame in frames for term in ("coolant pressure", "pressure of coolant")]
    ontology = ontograft.learn(texts=texts, lang="en").ontology
    merged = [
        {ontology.concepts[id].label for id in (s.subject, s.object)}
        for s in ontology.asserted(Relation.SYNONYM)
    ]
    assert merged == [{"coolant pressure", "pressure of coolant"}]


def test_languages_that_agree_count_for_more_than_one_against_the_rest(tmp_path):
    def confidence(german):
        rows = ["id,lang,label", "a,en,bilge pump", f"a,de,{german}", "b,en,pump", "b,de,Pumpe"]
        (tmp_path / "terms.csv").write_text("\n".join(rows), encoding="utf-8")
        ontology = ontograft.learn(terms=tmp_path / "terms.csv").ontology
        return next(s.confidence for s in ontology.statements if (s.subject, s.object) == ("a", "b"))

    assert confidence("Lenzpumpe") > confidence("Lenzer")


@pytest.mark.parametrize(
    "text",
    [
        "A small leaf that grows below a flower.",
        "In botany, a leaf below a flower.",
        "The bract (Latin bractea) is a modified leaf.",
        "A type of leaf found below a flower.",
        "Any of the leaves below a flower.",
        "A pigment-rich leaf below a flower.",
        "A small, often coloured leaf below a flower.",
        "A leaf in which the flower is held.",
        "A leaf whose base is below a flower.",
        "In a herb, shrub, or flower, a leaf that is modified.",
        "One of a pair of leaves below a flower.",
    ],
)
def test_the_genus_of_a_titled_entry_is_its_parent(likely, text):
    entry = Document("1", text, "Bract", "en")
    assert likely("glossary", ["bract", "leaf", "flower", "pigment", "botany"], [entry]) == {
        ("bract", "leaf")
    }


@pytest.mark.parametrize(
    "text",
    [
        "Nectar contains sugars.",
        "The nectar is gathered by bees.",
        "Honey comes from nectar.",
        "A part of the nectar.",
    ],
)
def test_a_titled_note_that_defines_nothing_gives_no_parent(likely, text):
    assert likely("glossary", ["honey", "nectar"], [Document("1", text, "Honey", "en")]) == set()


def test_lines_of_a_glossary_are_entries_and_other_lines_with_a_colon_are_not(likely):
    terms = ["auger", "chisel", "mallet", "tool", "hammer"]
    glossary = (
        "Auger: a tool that bores holes.\n\nChisel: a tool with a sharp edge.\n\nMallet: a wooden hammer."
    )
    assert likely("glossary", terms, [glossary]) == {
        ("auger", "tool"),
        ("chisel", "tool"),
        ("mallet", "hammer"),
    }
    assert (
        likely("glossary", terms, ["Mallet: tool shed.\n\nChisel: tool box.\n\nAuger: tool rack."]) == set()
    )


def test_the_wordnet_is_read_in_the_sense_of_the_domain(likely):
    birds = ["heron", "stork", "egret", "ibis", "spoonbill", "bittern", "flamingo", "sandpiper", "plover"]
    devices = ["winch", "hoist", "derrick", "davit", "windlass", "capstan", "elevator", "pulley"]
    parents = ["crane", "wading bird", "lifting device"]

    def is_bird(others):
        return ("crane", "wading bird") in likely("wordnet", parents + others, least=0.25)

    assert is_bird(birds) and not is_bird(devices)


def test_a_parent_that_several_share_is_proposed_from_the_wordnet(likely):
    terms = ["oboe", "clarinet", "bassoon", "saxophone"]
    assert len({parent for _, parent in likely("wordnet", terms)} - set(terms)) >= 1
    assert {child for child, _ in likely("wordnet", terms)} >= set(terms)


def test_the_wordnet_gives_wholes_apart_from_parents(likely):
    assert likely("wordnet", ["cantle", "saddle"], relation=Relation.PART_OF) == {("cantle", "saddle")}
    assert ("cantle", "saddle") not in likely("wordnet", ["cantle", "saddle"])


def test_no_wordnet_means_no_evidence_from_one(tmp_path):
    (tmp_path / "terms.txt").write_text("heron\nbird\n")
    options = {"terms": tmp_path / "terms.txt", "lang": "en"}
    assert any(item.method == "wordnet" for item in ontograft.learn(**options).evidence)
    assert not ontograft.learn(wordnets=[], **options).evidence


def test_modifiers_and_heads_generalise(likely):
    terms = ["oak", "tree", "oak bark", "tree bark", "sloop", "boat", "racing sloop", "racing boat"]
    found = likely("analogy", terms, is_a=[("oak", "tree"), ("sloop", "boat"), ("racing sloop", "sloop")])
    assert found == {("oak bark", "tree bark"), ("racing sloop", "racing boat")}


def asserted(ontology):
    labels = {id: concept.label for id, concept in ontology.concepts.items()}
    return {(labels[s.subject], labels[s.object]) for s in ontology.asserted(Relation.IS_A)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A pump in the cellar.", {"pump of the cellar"}),
        ("A small pump at the back of the cellar, behind the garden.", {"pump of the cellar"}),
        ("A valve in the cellar.", set()),
    ],
)
def test_a_genus_and_its_setting_make_a_parent(tmp_path, text, expected):
    places = ["pump of the cellar", "pump of the back", "pump of the garden"]
    terms = ["ejector", "pump", "valve", "cellar", "back", "garden", *places]
    (tmp_path / "terms.txt").write_text("\n".join(terms))
    result = ontograft.learn(texts=[Document("1", text, "Ejector", "en")], terms=tmp_path / "terms.txt")
    assert {
        parent for child, parent in asserted(result.ontology) if child == "ejector" and parent in places
    } == expected
    assert not result.ontology.asserted(Relation.PART_OF)


def test_a_definition_in_another_language_finds_a_parent_that_has_no_label_in_it(tmp_path):
    labels = {
        "a": ("water pump", "bomba de agua"),
        "b": ("oil pump", "bomba de aceite"),
        "c": ("heat pump", "bomba de calor"),
        "d": ("cellar", "sótano"),
        "e": ("ejector", "eyector"),
        "f": ("pump of the cellar",),
    }
    rows = [
        f"{id},{lang},{label},pref"
        for id, both in labels.items()
        for lang, label in zip(("en", "es"), both, strict=False)
    ]
    (tmp_path / "terms.csv").write_text("\n".join(["id,lang,label,kind", *rows]), encoding="utf-8")
    entry = Document("1", "El eyector es una bomba del sótano.", "Eyector", "es")
    result = ontograft.learn(texts=[entry], terms=tmp_path / "terms.csv")
    assert ("e", "f") in {(e.subject.id, e.object.id) for e in result.evidence if e.method == "setting"}
    assert all(set(c.labels) == {"en"} for c in result.ontology.concepts.values() if c.label == "pump")


def test_siblings_vote_for_their_parents(likely):
    terms = ["gouge", "chisel", "rasp", "tool"]
    found = likely(
        "siblings",
        terms,
        is_a=[("chisel", "tool"), ("rasp", "tool")],
        siblings=[("gouge", "chisel"), ("gouge", "rasp")],
    )
    assert found == {("gouge", "tool")}


def test_a_term_goes_into_the_category_that_shares_its_words(likely):
    categories = ["Bakers and confectioners", "Roofers and thatchers", "Printers and bookbinders"]
    members = ["artisan baker", "slate roofer", "hand bookbinder", "astronaut"]
    assert likely("categories", categories + members) == set(zip(members, categories, strict=False))


def test_a_description_places_a_term_whose_name_shares_no_word(likely):
    categories = ["Bakers and confectioners", "Roofers and thatchers", "Printers and bookbinders"]
    members = ["chocolatier", "slater", "typesetter", "astronaut"]
    entry = Document("1", "Works for a confectioner or a baker.", "chocolatier", "en")
    assert likely("categories", categories + members, [entry], least=0.3) == {("chocolatier", categories[0])}


def test_a_seed_is_extended_under_its_own_iris(tmp_path):
    seed = tmp_path / "seed.ttl"
    seed.write_text(
        """@prefix : <https://example.org/shop#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <https://example.org/shop> a owl:Ontology .
        :T a owl:Class ; rdfs:label "tool"@en ; skos:altLabel "implement"@en .
        :S a owl:Class ; rdfs:label "saw"@en ; rdfs:subClassOf :T ."""
    )
    before = seed.read_bytes()
    text = "The coping saw cuts curves. A coping saw has a thin blade. Implements such as gouges carve wood."
    ontology = ontograft.learn(texts=[text], output=tmp_path / "out", seed=seed, lang="en").ontology
    placed = {(ontology.concepts[s.subject].label, s.object) for s in ontology.asserted(Relation.IS_A)}
    assert placed >= {("coping saw", "https://example.org/shop#S"), ("gouge", "https://example.org/shop#T")}
    assert seed.read_bytes() == before
    assert b"coping saw" in (tmp_path / "out" / "additions.owl").read_bytes()
