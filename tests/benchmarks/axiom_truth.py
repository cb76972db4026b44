"""How true the axioms are that come from text alone: `python tests/benchmarks/axiom_truth.py`.

A pair in the sample that labels/axioms.tsv lacks is printed, to be labelled. It needs Debian's
postgresql-doc-15 and git-doc.
"""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from labelled import sample, share_true
from taxonomy_tasks import held_out, labelled_tasks
from text_tasks import Text
from timing import print_table

from ontograft.concepts import Role
from ontograft.evidence import Relation
from ontograft.lexicons import as_lexicon
from ontograft_plugins.evidence.names import NAME_METHODS

LARGEST = 24
TEXTS = (
    Text("wind energy", "wind", "acter/texts/wind_en*"),
    Text("dressage", "dressage", "acter/texts/equi_en*"),
    Text("English anatomy", "anatomy", "anatomy/corpus/*_en.jsonl.gz"),
    Text("German Wikipedia, Krankheit", "diseases", "german/wikipedia-categories.*", ("Krankheit",)),
    Text("PostgreSQL manual", "databases", "/usr/share/doc/postgresql-doc-15/html"),
    Text("Git manual", "version control", "/usr/share/doc/git-doc"),
    Text("German news, economy", "news", "german/news-10kgnad-test.*", ("Wirtschaft",)),
)


def measure(text, options):
    ontology = text.run(assembly=options.model_dump()).ontology
    axioms, concepts = ontology.asserted(Relation.IS_A), ontology.concepts
    classes = {id for id, concept in concepts.items() if concept.role is Role.CLASS}
    children, parents = {axiom.subject for axiom in axioms}, {axiom.object for axiom in axioms}
    pairs = [(concepts[axiom.subject].label, concepts[axiom.object].label) for axiom in axioms]
    beyond = [
        pair for pair, axiom in zip(pairs, axioms, strict=True) if NAME_METHODS.isdisjoint(axiom.methods)
    ]
    hierarchy = as_lexicon(ontology)
    ancestors = {id: hierarchy.ancestors(id) for id in classes}
    entailed = [
        (concepts[id].label, concepts[above].label)
        for id, found in ancestors.items()
        for above, distance in found.items()
        if distance > 1
    ]
    tops = Counter(above for found in ancestors.values() for above in found if above not in children)
    largest = {top for top, _ in tops.most_common(LARGEST)}
    drawn = sample(pairs, 100)
    return (
        text.name,
        len(classes),
        len(axioms),
        share_true("axioms", drawn),
        share_true("axioms", sorted(set(drawn) & set(beyond))),
        share_true("axioms", sample(entailed, 60)),
        f"{len(children) / len(classes):.0%}",
        f"{len(beyond) / len(axioms):.0%}",
        len(parents - children),
        f"{sum(not largest.isdisjoint({id, *found}) for id, found in ancestors.items()) / len(classes):.0%}",
    )


if __name__ == "__main__":
    columns = (
        "corpus",
        "classes",
        "is-a axioms",
        "true",
        "true, if not from names",
        "entailed and true",
        "classes with a parent",
        "not from names",
        "top classes with children",
        f"classes under the largest {LARGEST}",
    )
    with TemporaryDirectory() as folder:
        labelled = labelled_tasks(Path(folder))
        print_table(columns, [measure(text, held_out(labelled, text.domain, Path(folder))) for text in TEXTS])
