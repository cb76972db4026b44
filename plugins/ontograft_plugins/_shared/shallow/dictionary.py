"""The words of a language: their lemmas, and where the language's folder lists them, their word classes."""

from __future__ import annotations

import gzip
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

from ontograft.language import Language

T = TypeVar("T")

LEMMAS = "dictionary.tsv.gz"
"""Forms and their lemmas, for a language that simplemma lacks."""
EXCEPTIONS = "lemmas.tsv.gz"
"""Where the treebank's lemma for a word and its tag is not what the rules give."""
CLUSTERS = "word-clusters.tsv.gz"
CLASSES = "word-classes.tsv.gz"
"""Lemmas, each with what it can be, most senses first: n(oun), v(erb), a(djective), r (adverb)."""


class Dictionary:
    def __init__(self, language: Language) -> None:
        self.classes = read_pairs(language.folder / CLASSES)
        self.clusters = read_pairs(language.folder / CLUSTERS)
        own = read_pairs(language.folder / LEMMAS)
        self.lemma: Callable[[str], str | None] = own.get
        if not own and simplemma_has(language.code):
            self.lemma = DEFAULT_DICTIONARY_FACTORY.get_dictionary(language.code).get

    def has(self, word: str) -> bool:
        """Say whether the word is known, whatever its case."""
        word = word.lower()
        return bool(self.lemma(word) or self.lemma(word.capitalize())) or word in self.classes


def simplemma_has(code: str) -> bool:
    try:
        DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)
    except ValueError:
        return False
    return True


def read_once(read: Callable[[Path], T]) -> Callable[[Path], T]:
    """Keep what a function has read from a file for as long as the file stays the same."""
    cached = lru_cache(maxsize=32)(lambda path, _: read(path))
    return lambda path: cached(path, path.exists() and path.stat().st_mtime_ns)


@read_once
def read_pairs(path: Path) -> dict[str, str]:
    """Read a gzipped table of two columns. A file that is not there is an empty one."""
    if not path.exists():
        return {}
    cells = gzip.decompress(path.read_bytes()).decode().replace("\n", "\t").split("\t")
    return dict(zip(cells[0::2], cells[1::2], strict=False))


def write_pairs(path: Path, pairs: dict[str, str]) -> None:
    text = "".join(f"{key}\t{value}\n" for key, value in sorted(pairs.items()))
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def lower(form: str) -> str:
    """Give a form as word lists have it."""
    return form.lower().replace("’", "'")


def lower_all(forms: Sequence[str]) -> list[str]:
    return lower("\n".join(forms)).split("\n") if forms else []
