"""Annotation kept between runs, found by the content of each document and by what annotated it.

Each shard is one file, `<stamp>-<hash>.shard`: a NumPy archive that also lists the keys of its documents.
There is no index to fall out of step, and a file appears whole or not at all, so runs can share the folder.
"""

from __future__ import annotations

import hashlib
import importlib.util
import json
import logging
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from pydantic import ByteSize, Field

from ontograft.choice import Choice
from ontograft.documents import Document
from ontograft.language import Language
from ontograft.options import Options, RunPath
from ontograft.shards import Shard

log = logging.getLogger("ontograft")


class CacheOptions(Options):
    """The `cache` section of a run file."""

    enabled: bool = True
    """Keep annotation between runs."""
    folder: RunPath | None = None
    """Where to keep it. The default is the variable ONTOGRAFT_CACHE, or else the user's cache folder."""
    limit: ByteSize = Field(default=ByteSize(2 * 10**9))
    """The most that it may hold, such as `500MB`. What was used longest ago goes first."""


class Cache:
    """A folder of shards. A run goes on without it if it cannot be written."""

    def __init__(self, options: CacheOptions) -> None:
        base = options.folder or os.environ.get("ONTOGRAFT_CACHE") or platformdirs.user_cache_dir("ontograft")
        self.folder = Path(base) / "annotation"
        self.enabled = options.enabled
        self.limit = options.limit
        self.room: int = options.limit if options.enabled else 0

    def find(self, stamp: str, documents: Sequence[Document]) -> Iterator[tuple[list[int], Shard]]:
        """Give the annotation that is there, with the positions of its documents among these."""
        if not (self.enabled and stamp):
            return
        wanted: dict[str, list[int]] = {}
        for position, document in enumerate(documents):
            wanted.setdefault(_key(document), []).append(position)
        for path in sorted(self.folder.glob(f"{stamp}-*.shard")):
            try:
                found = _read(path, wanted)
            except Exception as error:  # damage surfaces as any of many errors of zipfile, zlib and numpy
                log.info("rebuilding the damaged cache file %s: %s", path, error)
                with suppress(OSError):
                    path.unlink()
                continue
            if found:
                keys, shard = found
                pairs = [(at, position) for at, key in enumerate(keys) for position in wanted.pop(key, ())]
                yield [position for _, position in pairs], shard.take([at for at, _ in pairs])
                with suppress(OSError):
                    os.utime(path)

    def store(self, stamp: str, documents: Sequence[Document], shard: Shard) -> None:
        """Add a shard, unless this run has filled the cache already."""
        if self.room <= 0 or not stamp:
            return
        keys = [_key(document) for document in documents]
        arrays = {"keys": np.array(keys, "S"), **shard.arrays()}
        self.room -= sum(array.nbytes for array in arrays.values())
        try:
            _write(self.folder / f"{stamp}-{_hash(''.join(keys))}.shard", arrays)
        except OSError as error:
            log.warning("annotation is not cached, because %s cannot be written: %s", self.folder, error)
            self.room = 0

    def trim(self) -> None:
        """Remove the files that were used longest ago, until the rest is within the limit."""
        files = []
        for path in self.folder.glob("*.shard") if self.enabled else ():
            with suppress(OSError):  # another run may be trimming too
                files.append((path.stat().st_mtime_ns, path.stat().st_size, path))
        total = 0
        for _, size, path in sorted(files, reverse=True):
            total += size
            if total > self.limit:
                with suppress(OSError):
                    path.unlink()


def _write(path: Path, arrays: Mapping[str, Any]) -> None:
    # Private, because the words of the documents can be read from it.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(".shard", "draft-", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            np.savez(file, **arrays)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _read(path: Path, wanted: Mapping[str, object]) -> tuple[list[str], Shard] | None:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        keys: list[str] = stored["keys"].astype(str).tolist()
        return None if wanted.keys().isdisjoint(keys) else (keys, Shard.from_arrays(stored))


def _key(document: Document) -> str:
    return _hash(f"{len(document.text)} {document.text}{document.conllu or ''}")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def stamp(preprocessor: Choice[Any], language: Language) -> str:
    """Sum up all that annotation depends on besides the text.

    Beside the component's version and options, these are its code, the language's data, any model that an
    option names by path, and the installed packages: a new lemma dictionary changes the result too.
    Code that is in no file, as in a notebook, gets no stamp and is not cached.
    """
    component, options = preprocessor.component, preprocessor.as_data()
    code = _code(component.factory)
    if not code:
        return ""
    models = [text for text in _texts(options) if text.strip("./\\")]
    files = [list(_files(Path(place))) for place in (*code, str(language.folder), *models)]
    installed = sorted(path.name for folder in sys.path for path in Path(folder).glob("*.dist-info"))
    return _hash(json.dumps([options, component.version, language.code, installed, files]))


def _code(factory: object) -> list[str]:
    """Give the folders or the file of the top package that a factory is from."""
    address = factory if isinstance(factory, str) else getattr(factory, "__module__", "")
    try:
        spec = importlib.util.find_spec(re.split("[.:]", address)[0])
    except ValueError:  # a module that was not imported from anywhere
        return []
    if spec is None:
        return []
    return list(spec.submodule_search_locations or ([spec.origin] if spec.origin else []))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _files(place: Path) -> Iterator[tuple[str, int, int]]:
    with suppress(OSError, ValueError):  # not every text is a path
        for path in [place] if place.is_file() else sorted(place.rglob("*")):
            if "__pycache__" not in path.parts and path.is_file():
                yield str(path), path.stat().st_size, path.stat().st_mtime_ns
