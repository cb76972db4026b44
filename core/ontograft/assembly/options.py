"""The `assembly` section of a run file."""

from pydantic import Field

from ontograft.options import InputPath, Options

DEFAULT_SOURCES = (
    "patterns",
    "glossary",
    "names",
    "wordnet",
    "analogy",
    "categories",
    "siblings",
    "top-classes",
)
"""The evidence sources of a default run. Each builds on those before it."""


class AssemblyOptions(Options):
    threshold: float = Field(0.6, ge=0, le=1)
    """The least confidence at which a statement is asserted."""
    further_threshold: float = Field(0.85, ge=0, le=1)
    """The least confidence at which a term of the text gets a second parent."""
    suggestions: int = Field(3, ge=0)
    """How many further parents, and wholes, are suggested for a concept."""
    min_children: int = Field(2, ge=1)
    """How many classes must share a parent that is no term, for it to be added."""
    ranker: InputPath | None = None
    """Weights to use instead of the shipped ones."""
