"""Train the ranker that ships: `python tests/benchmarks/train_ranker.py`.

It needs Debian's postgresql-doc-15.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from taxonomy_tasks import labelled_tasks, train

from ontograft.assembly.ranker import SHIPPED

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        labelled = labelled_tasks(Path(scratch))
    SHIPPED.write_text(train(labelled).model_dump_json(indent=2) + "\n", encoding="utf-8")
