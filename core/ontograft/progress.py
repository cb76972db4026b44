"""Time the stages of a run, show how far they are, and clear up after them."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field

Advance = Callable[[int], None]


@dataclass
class Monitor:
    """Keeps the seconds that each stage took. With `show`, it draws a bar on standard error meanwhile."""

    show: bool = False
    seconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Advance]:
        """Time a stage. If `total` is its amount of work, call the value with each amount that is done."""
        started = time.perf_counter()
        with _bar(name, total) if self.show else nullcontext(lambda _: None) as advance:
            yield advance
        release_memory()
        self.seconds[name] = self.seconds.get(name, 0.0) + time.perf_counter() - started


@contextmanager
def few_collections() -> Iterator[None]:
    """A run makes millions of lasting objects and hardly a cycle, so collecting garbage often is waste."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def release_memory() -> None:
    """Give freed memory back to the system: glibc keeps it, yet cannot use it for large arrays."""
    import ctypes

    with suppress(AttributeError, OSError, TypeError):  # other systems have no such function
        ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def _bar(name: str, total: int | None) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    label = TextColumn("{task.description:<24}", markup=False)
    columns = label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False
    ) as bar:
        task = bar.add_task(name, total=total)
        yield lambda amount: bar.advance(task, amount)
