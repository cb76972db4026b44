"""Corpora to learn from with no given terms. Those outside the data folder are Debian packages."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

from timing import data

import ontograft


@dataclass(frozen=True)
class Text:
    name: str
    domain: str
    pattern: str
    categories: tuple[str, ...] = ()

    def run(self, **settings):
        paths = (
            [Path(self.pattern)] if Path(self.pattern).is_absolute() else sorted(data().glob(self.pattern))
        )
        if not self.categories:
            return ontograft.learn(paths, settings=settings)
        with gzip.open(paths[0]) as file:
            rows = [row for row in map(json.loads, file) if row["category"] in self.categories]
        documents = [ontograft.Document(row["id"], row["text"], row["title"], row["lang"]) for row in rows]
        return ontograft.learn(texts=documents, settings=settings)


TRAINING_TEXTS = (
    Text("biomedical-articles", "cells", "craft/texts.jsonl.gz"),
    Text("english-wikipedia", "general", "mediawiki/enwiki-pages-*"),
    Text("german-wikipedia", "general", "german/wikipedia-categories.*", ("Internet", "Wald", "Wirtschaft")),
    Text(
        "german-subjects",
        "general",
        "german/wikipedia-subjects.*",
        ("Botanik", "Computer", "Musik", "Physik", "Politik", "Technik"),
    ),
    Text("anatomy-english", "anatomy", "anatomy/corpus/*_en.jsonl.gz"),
    Text("anatomy-french", "anatomy", "anatomy/corpus/wikipedia_fr.*"),
    Text("anatomy-spanish", "anatomy", "anatomy/corpus/wikipedia_es.*"),
    Text("database-manual", "databases", "/usr/share/doc/postgresql-doc-15/html"),
    Text("occupations-en", "occupations", "esco/corpus_en.*"),
    Text("occupations-fr", "occupations", "esco/corpus_fr.*"),
)
