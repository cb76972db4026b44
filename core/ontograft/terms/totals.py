"""Have a corpus counted shard by shard, and add the counts up."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontograft.corpus import Corpus, Ints
from ontograft.fingerprints import Numbering, Prints
from ontograft.shards import Buffers, Shard
from ontograft.strings import Packed
from ontograft.terms.acronyms import Definition
from ontograft.terms.counting import WORD_COLUMNS, Method, Occurrences, Readings, Tally, Task, count_shard
from ontograft.terms.marks import Mask
from ontograft.terms.usage import Counts, WordUses, beside
from ontograft.terms.words import Words
from ontograft.workers import Workers


class Counted(NamedTuple):
    """What a `Tally` is to a shard, for the whole corpus."""

    words: Words
    word_uses: WordUses
    occurrences: Occurrences
    readings: Readings
    defined: Prints


def count_corpus(
    corpus: Corpus, method: Method, definitions: Sequence[Definition], domain: Mask, workers: Workers
) -> Counted:
    """Count on the workers. The cuts depend on the corpus alone, and so does the result."""
    cuts, strings = corpus.cuts(), Packed.of(corpus.strings)
    definitions = sorted(definitions, key=lambda found: found.start)
    starts = [found.start for found in definitions]

    def task(number: int) -> Task:
        part = corpus.part(cuts[number])
        low, high = part.offset, part.offset + len(part)
        own = definitions[bisect_left(starts, low) : bisect_left(starts, high)]
        moved = [Definition(short, start - low, end - low) for short, start, end in own if end <= high]
        return Task(method, Shard.of(part, strings), moved, domain[cuts[number]])

    total = _Total()
    for tally in workers.map(count_shard, task, len(cuts)):
        total.add(tally)
    return total.finish(corpus, method)


class _Total:
    """Takes the tallies in the order of the text, and keeps none of them."""

    def __init__(self) -> None:
        self._buffers = Buffers()
        self._types, self._readings = Numbering(), Numbering()
        self._spellings: list[Packed] = []
        self._tokens = self._words = self._occurrences = 0

    def add(self, tally: Tally) -> None:
        words, found = tally.words, tally.occurrences
        moved = {"first": words["first"][:-1] + self._tokens, "opens": words["opens"][:-1]}
        self._buffers.add({**words, **moved, "type": self._add_types(tally)[words["type"]]})
        reading = self._add_readings(tally.readings)[found.reading]
        found = found._replace(start=found.start + self._words, end=found.end + self._words, reading=reading)
        self._buffers.add({**found._asdict(), "defined": tally.defined})
        self._tokens += int(words["first"][-1])
        self._words += len(words["type"])
        self._occurrences += len(reading)

    def finish(self, corpus: Corpus, method: Method) -> Counted:
        self._buffers.add({"first": np.array([len(corpus)], np.int32), "opens": np.ones(1, bool)})
        take, uses = self._buffers.pop, WordUses(*np.ascontiguousarray(self._buffers.pop("word_uses").T))
        spellings = Packed.joined(self._spellings)
        columns = {name: take(name) for name in WORD_COLUMNS}
        words = Words(
            corpus, method.rules, spellings=spellings.unpack(), packed=spellings, counts=uses.all, **columns
        )
        found = Occurrences(*map(take, Occurrences._fields))
        unsure = np.flatnonzero(found.unsure)
        found.whole[unsure] = words.describing[beside(words, found.start[unsure], found.end[unsure])]
        readings = Readings(*map(take, Readings._fields))
        return Counted(words, uses, found, readings, take("defined"))

    def _add_types(self, tally: Tally) -> Ints:
        numbers, new = self._types.add(tally.codes)
        self._spellings.append(tally.spellings.take(new))
        self._sum("word_uses", len(self._types), numbers, tally.word_uses)
        return numbers

    def _add_readings(self, readings: Readings) -> Ints:
        numbers, new = self._readings.add(readings.codes)
        self._buffers.add({"prints": readings.prints[new], "shape": readings.shape[new]})
        size = len(self._readings)
        self._sum("uses", size, numbers, readings.uses)
        self._sum("times", size, numbers, readings.times)
        self._buffers.padded("last", size, readings.last)[numbers] = readings.last + self._occurrences
        return numbers

    def _sum(self, name: str, size: int, numbers: Ints, counts: Counts) -> None:
        sums = self._buffers.padded(name, size, counts[:0].astype(np.int32))
        sums[numbers] = sums.take(numbers, axis=0) + counts
