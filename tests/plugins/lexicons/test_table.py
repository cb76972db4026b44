import gzip

import pytest

from ontograft.errors import OntograftError
from ontograft.lexicon import Label

TERMS = ["wind turbine", "valve, aortic", "label", "C#", "Größe"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.txt", "\n".join(TERMS)),
        ("terms", "\ufeff" + "\r\n\r\n".join(TERMS)),
        ("terms.txt", "\n".join(TERMS).encode("utf-16")),
        ("terms.txt.gz", gzip.compress("\n".join(TERMS + TERMS).encode())),
        ("terms.txt", "# my terms\nTerms\n" + "\n".join(f" {term}\t" for term in TERMS)),
        ("terms.txt", "\n".join(f"- {term}" for term in TERMS)),
        ("terms.txt", "\n".join(f"{at}. {term}" for at, term in enumerate(TERMS, 1))),
        ("terms.txt", "\n".join(f'"{term}"' for term in TERMS)),
        ("terms.csv", "\n".join(f'"{term}",,' for term in TERMS)),
        ("terms.csv", "Term;Note\n" + "\n".join(f"{term};checked" for term in TERMS)),
        ("terms.tsv", "\n".join(TERMS)),
    ],
)
def test_a_list_as_people_save_it(read, name, content):
    lexicon = read(name, content)
    assert list(lexicon.labels) == [Label(term, "", term, True) for term in TERMS]
    assert list(lexicon.nodes) == TERMS


def test_terms_that_look_like_markup_or_columns_stay(read):
    terms = ["child", "parent", "term", "1. FC Köln", "-ase", "#hashtag"]
    assert list(read("family.txt", "\n".join(terms)).nodes) == terms


def test_each_concept_has_one_preferred_label_in_each_language(read):
    lexicon = read(
        "terms.csv",
        "ID;Lang;Label;Kind\na;EN;windmill;alt\na;en-GB;wind turbine;Pref\na;en;turbine;pref\n"
        "a;German;Windrad;alt\nb;eng;turbine;\n",
    )
    assert [(label.lang, label.text) for label in lexicon.labels_of("a") if label.preferred] == [
        ("en", "wind turbine"),
        ("de", "Windrad"),
    ]
    assert lexicon.senses("Turbine", "en") == ["a", "b"]


def test_edges_by_id_or_by_label(read, facts):
    by_id = read("gold.tsv", "child_id\tparent_id\na\tb\na\tb\nb\t\n")
    assert (facts(by_id), by_id.labels) == (["a hypernym b"], [])
    assert read("gold.csv", "parent,child\nmetal,copper\n").ancestors("copper") == {"metal": 1}


@pytest.mark.parametrize(("labels", "edges"), [("labels.tsv", "isa.tsv"), ("terms.csv", "gold.tsv")])
def test_a_folder_of_two_tables_is_one_lexicon(write, read, facts, labels, edges):
    write(f"task/{labels}", "id\tlabel\n1\tcopper\n2\tmetal\n")
    assert facts(read(write(f"task/{edges}", "child_id\tparent_id\n1\t2\n").parent)) == [
        "copper hypernym metal"
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.tsv", "id\tlabel\tkind\na\tblade\tmain\n", "line 2 has the kind 'main'"),
        ("t.tsv", "id\tlabel\na\tblade\n\thub\n", "line 3 has no id"),
        ("t.tsv", "id\tlabel\na\t\n", "line 2 has no label"),
        ("t.tsv", "lang\tlabel\nblade\ten\n", "line 2 has the language 'blade'"),
        ("t.txt", "id;name\na;blade\n", "no header names the column 'label'"),
        ("t.csv", "a,en,blade,pref\n", "line 1 is a row of a table"),
        ("t.tsv", "parent\nmetal\n", "'child_id' and 'parent_id'"),
        ("t.txt", "\n\n", "holds no term"),
        ("t.xlsx", "PK", "save it as CSV"),
    ],
)
def test_a_faulty_table_names_its_cause(read, name, content, cause):
    with pytest.raises(OntograftError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_labels_in_a_table_of_edges_name_one_concept_whatever_their_case(read):
    lexicon = read("gold.csv", "child,parent\ntin,metal\nzinc,METAL\nlead,metal\nMetal,element\n")
    assert set(lexicon.nodes) == {"tin", "zinc", "lead", "metal", "element"}
    assert set(lexicon.ancestors("zinc")) == {"metal", "element"}
