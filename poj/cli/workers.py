"""`--workers`: how many processes a command uses on its input."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from poj._utils.cores import MOST_WORKERS, usable_cores

if TYPE_CHECKING:
    from poj.corpus import Source
    from poj.tokenizer.language import LanguageWatch

# Like `map`, for a job that takes a batch of texts and gives something for each text.
Spread = Callable[[Callable[[list[str]], Iterable[Any]], Iterable[list[str]]], Iterator[Any]]
Workers = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=min(64, MOST_WORKERS),
        help="How many processes. Default: by the cores and the input.",
    ),
]

# Each worker loads the models and learns the words anew, which a smaller share would not repay.
_BYTES_PER_WORKER = 3_000_000
_MOST_BY_DEFAULT = 8  # Each takes about 200 MB.


def spread_for(source: Source, workers: int | None, watch: LanguageWatch | None = None) -> Spread:
    """A pipe gets one process by default, so that each line is answered as it arrives."""
    if workers is None:
        size = sum(path.stat().st_size for path in source.paths if path.is_file())
        workers = min(size // _BYTES_PER_WORKER, usable_cores(), _MOST_BY_DEFAULT)

    def spread(
        job: Callable[[list[str]], Iterable[Any]], batches: Iterable[list[str]]
    ) -> Iterator[Any]:
        if watch:
            batches = ([*map(watch.see, texts)] for texts in batches)
        if workers <= 1:
            return map(job, batches)
        from poj._utils.parallel import in_processes

        return in_processes(job, batches, workers)

    return spread
