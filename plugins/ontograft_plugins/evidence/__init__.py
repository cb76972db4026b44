"""Built-in evidence sources."""

from collections.abc import Iterator

from ontograft import Component, hookimpl
from ontograft_plugins.evidence.neighbour_options import NeighbourOptions
from ontograft_plugins.evidence.pattern_options import PatternOptions


@hookimpl
def ontograft_evidence_sources() -> Iterator[Component]:
    yield Component(
        "patterns",
        "Definitions, appositions, lists and other wordings that show a relation",
        f"{__name__}.patterns:PatternSource",
        PatternOptions,
    )
    yield Component(
        "neighbours",
        "Classes that are used alike, as siblings",
        f"{__name__}.neighbours:NeighbourSource",
        NeighbourOptions,
    )
    for name, summary, factory in (
        ("glossary", "The genus of a glossary entry, or of a page whose title is the term", "GlossarySource"),
        ("names", "A name that holds another: a wind turbine is a turbine", "NameSource"),
        (
            "wordnet",
            "Hypernyms and wholes from a wordnet, in the senses that fit the domain",
            "WordnetSource",
        ),
        ("analogy", "A name with one word generalised: a leaf base is a phyllome base", "AnalogySource"),
        ("categories", "A category of a classification that is named with like words", "CategorySource"),
        (
            "siblings",
            "Listed, similar and similarly named terms vote for each other's parents",
            "SiblingSource",
        ),
        (
            "top-classes",
            "General classes for the top of the tree: device, substance, person",
            "TopClassSource",
        ),
    ):
        yield Component(name, summary, f"{__name__}.{name.replace('-', '_')}:{factory}")
