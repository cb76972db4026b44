"""The first stages of a run: read the lexicons and the documents, and annotate the documents."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ontograft.annotation import Annotator, detect, sort_by_language
from ontograft.components import LANGUAGE
from ontograft.config import SHIPPED, Config
from ontograft.corpus import Corpus
from ontograft.documents import Document, Skipped
from ontograft.errors import OntograftError
from ontograft.lexicon import Lexicon
from ontograft.lexicons import read_lexicon, read_wordnets, shipped_wordnet
from ontograft.progress import Monitor
from ontograft.protocols import Preprocessor
from ontograft.reading import list_skipped, read_documents

log = logging.getLogger("ontograft")


@dataclass(frozen=True, eq=False)
class Inputs:
    """All that a run has read."""

    corpora: Mapping[str, Corpus]
    """The largest first; then an empty one for each language that only labels have."""
    preprocessor: Preprocessor
    given: Lexicon | None
    seed: Lexicon | None
    wordnets: Sequence[Lexicon]
    skipped: Sequence[Skipped]
    hashes: Mapping[str, str]
    in_memory: Sequence[Document]


def read_inputs(config: Config, monitor: Monitor, documents: Sequence[Document] = ()) -> Inputs:
    """Read and annotate the run's corpus, together with any `documents` in memory."""
    registry = config.registry
    if not (config.corpus or documents or config.terms.file):
        raise OntograftError("nothing to learn from: name a corpus of files or folders, or a list of terms")
    for plugin, cause in registry.failures.items():
        log.warning("the plugin %s did not load: %s", plugin, cause)
    with monitor.stage("lexicons"):  # before the corpus, so that a bad file shows at once
        given = read_lexicon(config.terms.file, registry) if config.terms.file else None
        seed = read_lexicon(config.seed, registry) if config.seed else None
        wordnets = read_wordnets([path for path in config.wordnets if path != SHIPPED], registry)
    with monitor.stage("reading"):
        reading = read_documents(config.corpus, registry, config.output)
    with monitor.stage("languages"):
        groups, foreign = _by_language(config, _together(reading.documents, documents))
        for code in _label_languages(config, [lexicon for lexicon in (given, seed) if lexicon], bool(groups)):
            groups.setdefault(code, [])
    annotator = Annotator(config.preprocessor, registry, config.workers, config.cache)
    characters = sum(len(document.text) for group in groups.values() for document in group)
    with monitor.stage("annotation", characters) as advance:
        corpora = annotator.annotate(groups, advance)
    if SHIPPED in config.wordnets:
        with monitor.stage("lexicons"):
            wordnets += filter(None, (shipped_wordnet(c.language, registry) for c in corpora.values()))
    skipped = [*reading.skipped, *foreign]
    return Inputs(corpora, annotator.preprocessor, given, seed, wordnets, skipped, reading.hashes, documents)


def same_inputs(one: Config, other: Config) -> bool:
    """Say whether two runs read and annotate the same."""
    sections = ("corpus", "language", "preprocessor", "seed", "wordnets")
    return one.terms.file == other.terms.file and all(getattr(one, s) == getattr(other, s) for s in sections)


def _together(read: Sequence[Document], in_memory: Sequence[Document]) -> Sequence[Document]:
    if not in_memory:
        return read
    by_id = {document.id: document for document in read}
    for document in in_memory:
        if by_id.setdefault(document.id, document) is not document:
            raise OntograftError(f"two documents have the id '{document.id}'")
    return [by_id[id] for id in sorted(by_id)]


def _by_language(
    config: Config, documents: Sequence[Document]
) -> tuple[dict[str, list[Document]], list[Skipped]]:
    groups, foreign = sort_by_language(documents, config.registry, config.language)
    if foreign and not groups:
        raise OntograftError(
            "\n  ".join(["no document is in a language of this run", *list_skipped(foreign)])
        )
    for line in list_skipped(foreign):
        log.warning("skipped %s", line)
    return groups, foreign


def _label_languages(config: Config, lexicons: Sequence[Lexicon], has_text: bool) -> list[str]:
    """Give the languages of the labels that the run can analyse, the commonest first."""
    supported = config.language or config.registry.names(LANGUAGE)
    labels = [label for lexicon in lexicons for label in lexicon.labels]
    counts = Counter(label.lang for label in labels)
    if not labels and not has_text:
        raise OntograftError(f"{config.terms.file}: holds no label, and there is no corpus")
    if counts[""] and not has_text:
        unmarked = "\n".join(sorted(label.text for label in labels if not label.lang))
        counts[supported[0] if len(config.language) == 1 else detect([unmarked], supported)[0]] += counts[""]
    found = sorted(filter(None, counts), key=lambda code: (-counts[code], code))
    if not has_text and not any(code in supported for code in found):
        raise OntograftError(
            f"the terms seem to be in '{found[0]}', but this run can process {', '.join(supported)}; "
            f"name their language with --lang, or add it with `ontograft language new {found[0]}`"
        )
    return [code for code in found if code in supported]
