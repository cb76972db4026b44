"""Which names resemble which: the cosine of their TF-IDF vectors."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from ontograft.concepts import Concept

NEAREST = 6
LEAST_COSINE = 0.2
COMMONEST = 1500
"""A feature that more names have only adds to their length: pairing them all would take quadratic time."""
_BLOCK = 500


def namesakes(
    concepts: Sequence[Concept], others: Collection[Concept]
) -> dict[Concept, dict[Concept, float]]:
    """Give each concept those of `others` whose names are most like its own, above all in their heads."""
    vectors = vectorise([_features(concept) for concept in concepts])
    columns = [at for at, concept in enumerate(concepts) if concept in others]
    found: dict[Concept, dict[Concept, float]] = {}
    for row, column, cosine in largest(nearest(vectors, vectors[columns], NEAREST + 1), NEAREST + 1):
        if columns[column] != row and cosine >= LEAST_COSINE:
            found.setdefault(concepts[row], {})[concepts[columns[column]]] = cosine
    return found


def _features(concept: Concept) -> Iterator[tuple[str, float]]:
    for phrase in concept.phrases:
        if phrase.keys and concept.prefers(phrase):
            head = phrase.keys[phrase.head]
            yield f"{phrase.lang} head {phrase.parts[-1].casefold() if phrase.parts else head}", 2.0
            yield f"{phrase.lang} ending {head[-4:]}", 1.0
            yield from ((f"{phrase.lang} {key}", 1.0) for key in phrase.keys if key != head and len(key) > 2)


def vectorise(items: Sequence[Iterable[tuple[str, float]]]) -> sparse.csr_array:
    """Give each item's weighted features as a row of unit length, with rare features counting for more."""
    ids: dict[str, int] = {}
    cells = [
        (row, ids.setdefault(name, len(ids)), weight)
        for row, item in enumerate(items)
        for name, weight in item
    ]
    rows, columns, weights = np.array(cells).reshape(-1, 3).T
    matrix = sparse.csr_array(
        (weights, (rows.astype(int), columns.astype(int))), shape=(len(items), len(ids))
    )
    holders = np.bincount(matrix.indices, minlength=len(ids))[matrix.indices]
    matrix.data *= np.log1p(len(items) / holders)
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    matrix.data[holders > COMMONEST] = 0
    matrix.eliminate_zeros()
    return matrix


def nearest(rows: sparse.csr_array, columns: sparse.csr_array, most: int) -> sparse.csr_array:
    """Give the products of rows and columns, but only each row's largest."""
    transposed = columns.T.tocsr()
    blocks = (rows[start : start + _BLOCK] @ transposed for start in range(0, max(rows.shape[0], 1), _BLOCK))
    return sparse.vstack([_pruned(block, most) for block in blocks], format="csr")


def largest(matrix: sparse.csr_array, most: int) -> Iterator[tuple[int, int, float]]:
    """Give each row's largest cells, largest first."""
    cells = _pruned(matrix, most).tocoo()
    return zip(cells.row.tolist(), cells.col.tolist(), cells.data.tolist(), strict=True)


def _pruned(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    values, kept = matrix.data.round(6), [np.zeros(0, int)]
    for start, end in pairwise(matrix.indptr.tolist()):
        row = values[start:end]
        cells = start + np.flatnonzero(row >= (np.partition(row, -most)[-most] if len(row) > most else 0))
        kept.append(cells[np.lexsort((matrix.indices[cells], -values[cells]))[:most]])
    cells = np.concatenate(kept)
    return sparse.csr_array(
        (values[cells], matrix.indices[cells], np.cumsum([*map(len, kept)])), matrix.shape
    )
