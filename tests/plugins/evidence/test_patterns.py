"""The built-in patterns, on sentences that are right and on those that mislead."""

import random

import pytest

from ontograft.components import LANGUAGE
from ontograft.documents import HOLE
from ontograft.errors import OntograftError
from ontograft_plugins._shared.patterns.matcher import Matcher
from ontograft_plugins._shared.patterns.table import built_in_rules
from ontograft_plugins.evidence.pattern_options import PatternOptions
from ontograft_plugins.evidence.patterns import PatternSource

SIGNS = {"is_a": "<", "part_of": "in", "synonym": "=", "sibling": "&", "related": "~"}


@pytest.fixture
def find(context):
    def found(text, lang="en", terms=None, **options):
        return PatternSource(PatternOptions(**options)).find(context(text, lang, terms)).evidence

    return found


def claims(evidence, least=0.5):
    return {
        f"{item.subject.label} {SIGNS[item.relation]} {item.object.label}".lower()
        for item in evidence
        if item.strength >= least and item.method != "list"
    }


EXAMPLES = {
    "en": [
        ("The ileum is the final part of the intestine.", "ileum in intestine"),
        ("The rotor consists of a hub and a blade.", "hub in rotor; blade in rotor"),
        ("The foot is composed of the tarsus and the metatarsus.", "tarsus in foot; metatarsus in foot"),
        (
            "The brain is divided into two parts: the cerebrum and the cerebellum.",
            "cerebrum in brain; cerebellum in brain",
        ),
        ("We oil parts of the engine such as the piston.", "piston in engine"),
        ("We oil the piston and other parts of the engine.", "piston in engine"),
        ("They broke the patella, also called the kneecap.", "patella = kneecap"),
        ("The trachea is also known as the windpipe.", "trachea = windpipe"),
        ("The sternum, or breastbone, is flat.", "sternum = breastbone"),
        (
            "The clavicle or collarbone is a bone.",
            "clavicle = collarbone; clavicle < bone; collarbone < bone",
        ),
        ("Granite is a type of rock.", "granite < rock"),
        ("Granite and basalt are kinds of rock.", "granite < rock; basalt < rock"),
        ("The femur is one of the bones that carry us.", "femur < bone"),
        ("The tibia is the stronger of the two bones.", "tibia < bone"),
        ("The hamstrings are a group of muscles.", "hamstring < muscle"),
        ("Sarcoma is a general term for a tumor that spreads.", "sarcoma < tumor"),
        ("The cheetah is among the animals that run.", "cheetah < animal"),
        ("A centrifuge is a machine that spins.", "centrifuge < machine"),
        ("A catalyst can be defined as a substance that speeds reactions.", "catalyst < substance"),
        ("A rotor refers to an assembly that turns.", "rotor < assembly"),
        (
            "The three gaits are the trot, the canter and the gallop.",
            "trot < gait; canter < gait; gallop < gait",
        ),
        ("Another type of pump is the compressor.", "compressor < pump"),
        ("The aorta is the largest artery in the body.", "aorta < artery"),
        ("Enzymes are proteins that speed reactions.", "enzyme < protein"),
        ("We know that insulin is a hormone.", "insulin < hormone"),
        ("We measured insulin, which is a hormone.", "insulin < hormone"),
        ("Drugs such as digoxin help.", "digoxin < drug"),
        ("They mine such metals as copper and zinc.", "copper < metal; zinc < metal"),
        ("Copper and other metals corrode.", "copper < metal"),
        ("We fed the heron and the other birds.", "heron < bird"),
        ("We saw many birds, including herons and storks.", "heron < bird; stork < bird"),
        ("We saw some birds, especially herons.", "heron < bird"),
        ("We tested metals (e.g. copper) in the lab.", "copper < metal"),
        ("It is eaten by birds like the heron.", "heron < bird"),
        ("Examples of minerals include quartz and mica.", "quartz < mineral; mica < mineral"),
        ("Common solvents include acetone and ethanol.", "acetone < solvent; ethanol < solvent"),
        ("It has two bones: the tibia and the fibula.", "tibia < bone; fibula < bone"),
        ("Unlike other mammals, the platypus has a bill.", "platypus < mammal"),
        ("It secretes a hormone called insulin.", "insulin < hormone"),
        ("They use granite, a type of rock.", "granite < rock"),
        ("Insulin, a hormone from the pancreas, lowers it.", "insulin < hormone"),
        ("They took aspirin, a drug that thins the blood.", "aspirin < drug"),
    ],
    "de": [
        ("Das Kleinhirn ist ein Teil des Gehirns.", "kleinhirn in gehirn"),
        ("Der Rotor besteht aus einer Nabe und einem Flügel.", "nabe in rotor; flügel in rotor"),
        (
            "Das Gehirn setzt sich aus dem Großhirn und dem Kleinhirn zusammen.",
            "großhirn in gehirn; kleinhirn in gehirn",
        ),
        (
            "Die Wirbelsäule gliedert sich in den Hals und die Brust.",
            "hals in wirbelsäule; brust in wirbelsäule",
        ),
        ("Er brach sich die Patella, auch Kniescheibe genannt.", "patella = kniescheibe"),
        ("Die Trachea wird auch Luftröhre genannt.", "trachea = luftröhre"),
        ("Das Sternum (auch Brustbein) ist flach.", "sternum = brustbein"),
        ("Die Grippe ist eine Form der Infektion.", "grippe < infektion"),
        ("Die Leber ist eine der größten Drüsen.", "leber < drüse"),
        ("Der Wolf gehört zu den Raubtieren.", "wolf < raubtier"),
        ("Der Wolf gehört zur Familie der Hunde.", "wolf < hund"),
        ("Ein Bagger ist eine schwere Maschine.", "bagger < maschine"),
        ("Die Aorta ist die größte Arterie im Körper.", "aorta < arterie"),
        ("Enzyme sind Proteine, die Reaktionen beschleunigen.", "enzym < protein"),
        ("Als Kran bezeichnet man eine Maschine.", "kran < maschine"),
        ("Unter einem Kran versteht man eine Maschine.", "kran < maschine"),
        ("Sie fördern Metalle wie z. B. Kupfer und Zink.", "kupfer < metall; zink < metall"),
        ("Sie verkauften Drogen wie Kokain und Heroin.", "kokain < droge; heroin < droge"),
        ("Kupfer und andere Metalle rosten nicht.", "kupfer < metall"),
        ("Dort leben viele Vögel, darunter der Storch.", "storch < vogel"),
        ("Dort leben Vögel (etwa der Storch).", "storch < vogel"),
        ("Zu den Metallen gehören Kupfer und Zink.", "kupfer < metall; zink < metall"),
        ("Beispiele für Metalle sind Kupfer und Zink.", "kupfer < metall; zink < metall"),
        ("Die Myrrhe, eine Pflanze, wächst dort.", "myrrhe < pflanze"),
        ("Dann wirkt ein Hormon, das sogenannte Insulin.", "insulin < hormon"),
    ],
    "fr": [
        ("Le cervelet fait partie du cerveau.", "cervelet in cerveau"),
        ("Le côlon est une partie de l'intestin.", "côlon in intestin"),
        ("Le rotor est composé d'un moyeu et d'une pale.", "moyeu in rotor; pale in rotor"),
        ("Le rotor se compose d'un moyeu et d'une pale.", "moyeu in rotor; pale in rotor"),
        ("Il a cassé la patella, aussi appelée rotule.", "patella = rotule"),
        ("Il a cassé la patella, appelée aussi la rotule.", "patella = rotule"),
        ("La patella, ou rotule, est plate.", "patella = rotule"),
        ("Le granit est un type de roche.", "granit < roche"),
        ("Le foie est l'un des organes du corps.", "foie < organe"),
        ("La rate est un organe profond.", "rate < organe"),
        ("Les enzymes sont des protéines.", "enzyme < protéine"),
        ("L'aorte est l'artère qui part du cœur.", "aorte < artère"),
        ("Le nerf désigne un faisceau.", "nerf < faisceau"),
        ("On extrait des métaux tels que le cuivre et le zinc.", "cuivre < métal; zinc < métal"),
        ("On extrait des métaux comme le cuivre.", "cuivre < métal"),
        ("On moud le blé et d'autres céréales.", "blé < céréale"),
        ("On y voit des oiseaux, notamment la cigogne.", "cigogne < oiseau"),
        ("Il produit une hormone appelée insuline.", "insuline < hormone"),
        ("L'insuline, une hormone, agit vite.", "insuline < hormone"),
    ],
    "es": [
        ("El cerebelo es una parte del encéfalo.", "cerebelo in encéfalo"),
        ("El rotor está formado por un buje y una pala.", "buje in rotor; pala in rotor"),
        ("El rotor consta de un buje y una pala.", "buje in rotor; pala in rotor"),
        ("Se rompió la rótula, también llamada patela.", "rótula = patela"),
        ("Se rompió la rótula, llamada también la patela.", "rótula = patela"),
        ("La rótula, o patela, es plana.", "rótula = patela"),
        ("El granito es un tipo de roca.", "granito < roca"),
        ("El hígado es uno de los órganos del cuerpo.", "hígado < órgano"),
        ("El vómer es un hueso de la cara.", "vómer < hueso"),
        ("La aorta es la arteria que sale del corazón.", "aorta < arteria"),
        ("Las enzimas son proteínas.", "enzima < proteína"),
        ("Se denomina grúa a una máquina.", "grúa < máquina"),
        ("Extraen metales tales como el cobre y el hierro.", "cobre < metal; hierro < metal"),
        ("Extraen metales como el cobre.", "cobre < metal"),
        ("Muelen el trigo y otros cereales.", "trigo < cereal"),
        ("Allí viven aves, especialmente la cigüeña.", "cigüeña < ave"),
        ("Produce una hormona llamada insulina.", "insulina < hormona"),
        ("La insulina, una hormona, actúa pronto.", "insulina < hormona"),
    ],
}


@pytest.mark.parametrize(
    ("lang", "text", "expected"), [(lang, *example) for lang in EXAMPLES for example in EXAMPLES[lang]]
)
def test_each_pattern_has_its_direction(find, lang, text, expected):
    assert claims(find(text, lang)) == set(expected.split("; "))


@pytest.mark.parametrize("lang", EXAMPLES)
def test_every_built_in_pattern_has_an_example(context, registry, lang):
    run = context([text for text, _ in EXAMPLES[lang]], lang)
    rules = built_in_rules(registry.build(LANGUAGE, lang))
    used = {claim.rule for claim in Matcher(run.corpora[lang], run.terminology).apply(rules)}
    assert [rule.pattern.text for rule in rules if rule not in used and rule.precision >= 0.5] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Metals such as copper conduct.", "copper < metal"),
        ("Muscles of the arm such as the biceps contract.", "biceps < muscle"),
        ("Air fills sacs in the lungs called alveoli.", "alveolus < sac"),
        ("The suture is a horizontal, jagged band.", "suture < band"),
        ("They use a variety of metals such as copper.", "copper < metal"),
        ("The femur (Latin for thigh) is a bone.", "femur < bone"),
        (f"The femur ({HOLE}) is a bone.", "femur < bone"),
        ("The femur, which carries our weight, is a bone.", "femur < bone"),
        ("The patella, also called the kneecap, is a bone.", "patella < bone; patella = kneecap"),
        ("In human anatomy, the fibula is a long, thin bone that lies in the leg.", "fibula < bone"),
        ("Copper is an important metal.", "copper < metal"),
        ("A finch is any of several birds.", "finch < bird"),
        ("They sell metals such as copper, and the price is high.", "copper < metal"),
        ("For metals such as copper, the price rises.", "copper < metal"),
        ("In the mine, copper and other metals corrode.", "copper < metal"),
        ('It secretes a hormone called "insulin".', "insulin < hormone"),
        ("The wind turbine is a machine.", "wind turbine < machine"),
    ],
)
def test_slots_take_the_phrase_that_is_meant(find, text, expected):
    assert claims(find(text)) == set(expected.split("; "))


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The tip of the blade is a point of failure.", "blade"),
        ("The whale is not a fish.", "whale"),
        ("No whale is a fish.", "whale"),
        ("The whale might be a fish.", "whale"),
        ("If the whale is a fish, we are wrong.", "whale"),
        ("So the whale is a fish?", "whale"),
        ("This device is a pump.", "device"),
        ("Its owner is a farmer.", "owner"),
        ("The result is a mixture.", "result"),
        ("Rust is a result of oxidation.", "rust"),
        ("Torque is a function of speed.", "torque"),
        ("Noise is a problem.", "noise"),
        ("The strawberry is a false fruit.", "strawberry"),
        ("The most expensive part is the gearbox.", "part"),
        ("The climate is a monsoon climate.", "climate"),
        ("Salt and pepper is a pattern.", "salt"),
        ("We studied tissues such as liver and muscle cells.", "liver"),
        ("Bats, like birds, have wings.", "bird"),
        (f"Fuels {HOLE} such as coal burn.", "coal"),
        (f"Fuels such as {HOLE} coal burn.", "coal"),
        ("It harms migrants (e.g. Miller & Clarke 2003).", "miller"),
        ("It harms migrants (e.g. Miller et al. 2003).", "miller"),
        ("He likes metals. Such as copper.", "copper"),
    ],
)
def test_misleading_sentences_claim_nothing(find, text, wrong):
    assert not [claim for claim in claims(find(text)) if claim.startswith(f"{wrong} <")]


def test_evidence_marks_both_terms_in_its_sentence(find):
    [item] = find("It rains. Drugs such as digoxin help. It pours.")
    [quote] = item.quotes
    assert (item.method, item.reason, quote.text) == (
        "pattern",
        "Y such as X",
        "Drugs such as digoxin help.",
    )
    assert [quote.text[start:end] for start, end in quote.marks] == ["Drugs", "digoxin"]


def test_distinct_sentences_add_up_and_copies_do_not(find):
    one, other = "Drugs such as digoxin help.", "Doctors give digoxin and other drugs."
    [single], [copied], [both] = find(one), find([one, one, one]), find([one, other])
    assert (single.count, copied.count, both.count) == (1, 1, 2)
    assert single.strength == copied.strength < both.strength < 1


def test_a_doubtful_attachment_is_weaker(find):
    [plain] = find("They study drugs such as digoxin.")
    [attached] = find("They study the makers of drugs such as digoxin.")
    assert attached.object.label == "drug"
    assert attached.strength < plain.strength


def test_given_terms_are_the_only_ones_and_the_longest_class_wins(find):
    text = (
        "The head of the femur is a smooth articular surface. The soleus is a muscle. The big toe is a digit."
    )
    terms = ["head of femur", "femur", "articular surface", "surface", "soleus", "toe", "digit"]
    assert claims(find(text, terms=terms)) == {"head of femur < articular surface"}


def test_a_shared_head_is_given_to_each_member(find):
    terms = ["cell", "liver", "liver cell", "muscle cell", "target"]
    found = claims(find("It kills cells such as liver and muscle cells.", terms=terms))
    assert found == {"liver cell < cell", "muscle cell < cell"}


def test_listed_terms_are_siblings(find):
    text, terms = (
        "We sell apples, pears and plums. We hire cooks and buy ovens.",
        ["apple", "pear", "plum", "cook", "oven"],
    )
    found = {
        frozenset((e.subject.label, e.object.label))
        for e in find(text, terms=terms)
        if e.relation == "sibling"
    }
    assert found == {frozenset(pair) for pair in [("apple", "pear"), ("apple", "plum"), ("pear", "plum")]}
    assert not find(text, terms=terms, lists=False)


def test_a_users_patterns_go_first_and_can_silence_a_built_in_one(find, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "Pattern;Relation;Subject;Precision;Lang\n"
        "NP such as LIST;is-a;second;0;\n"
        "NP sits on NP;Part of;first;0,7;EN\n"
        "grams of <drug>;is_a;;90%;\n"
        "NP lies in NP;part_of;first;0.9;de\n"
    )
    text = [
        "Drugs such as digoxin help. The rotor sits on the tower.",
        "He had grams of heroin. Oil lies in the tank.",
    ]
    assert claims(find(text, files=[path])) == {"rotor in tower", "heroin < drug"}
    assert claims(find("Copper is a metal.", files=[path], built_in=False)) == set()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("NP such as\tis_a\tsecond\t", "two slots"),
        ("NP such as NP\tisa\tsecond\t", "Did you mean 'is_a'"),
        ("NP such as NP\tis_a\t\t", "which slot"),
        ("NP such as NP\tis_a\tlast\t", "unknown subject"),
        ("NP such as NP\tis_a\tfirst\thigh", "from 0 to 1"),
        ("NP such as NP\tis_a\tfirst\tnan", "from 0 to 1"),
    ],
)
def test_a_bad_row_is_named_with_its_line(tmp_path, row, message):
    path = tmp_path / "mine.tsv"
    path.write_text(f"pattern\trelation\tsubject\tprecision\n{row}\n")
    with pytest.raises(OntograftError, match=f"mine.tsv, line 2: .*{message}"):
        PatternSource(PatternOptions(files=[path]))


@pytest.mark.parametrize("seed", range(6))
def test_any_text_gives_sound_evidence_whatever_the_order_of_documents(find, seed):
    rng = random.Random(seed)
    pieces = [
        "metals",
        "copper",
        "the wire",
        "a tool",
        "such as",
        "and other",
        "is a",
        ",",
        "and",
        "of",
        "(",
        ")",
        '"',
        ".",
        HOLE,
        "called",
        "-",
    ]
    texts = [" ".join(rng.choices(pieces, k=rng.randrange(60))) for _ in range(12)] + ["Copper is a metal."]
    evidence = find(texts)
    for item in evidence:
        assert item.subject != item.object and 0 < item.strength < 1
        assert all(0 <= start < end <= len(quote.text) for quote in item.quotes for start, end in quote.marks)
    assert len({(item.subject, item.relation, item.object, item.method) for item in evidence}) == len(
        evidence
    )
    assert claims(evidence, 0) == claims(find(texts[::-1]), 0) != set()


def test_an_endless_list_is_no_list(find):
    assert claims(find("Metals such as copper" + " of tin, iron" * 20_000)) <= {"copper < metal"}
