"""Read the texts of waiting requests together: a call costs about as much for one as for ten."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

Result = TypeVar("Result")

# Every model runs on this one thread, since the tokenizer's caches are shared.
_WORKER = ThreadPoolExecutor(1, "poj-models")


class Batcher(Generic[Result]):
    """Wraps a function that gives a result for each text. No request waits for others to come."""

    def __init__(self, compute: Callable[[list[str]], list[Result]]) -> None:
        self._compute = compute
        self._waiting = deque[tuple[list[str], Future[list[Result]]]]()

    def __call__(self, texts: list[str]) -> list[Result]:
        future = Future[list[Result]]()
        self._waiting.append((texts, future))
        _WORKER.submit(self._answer_waiting)
        return future.result()

    def _answer_waiting(self) -> None:
        if jobs := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._answer(jobs)

    def _answer(self, jobs: list[tuple[list[str], Future[list[Result]]]]) -> None:
        try:
            results = self._compute([text for texts, _ in jobs for text in texts])
        except Exception as error:
            if len(jobs) == 1:
                jobs[0][1].set_exception(error)
                return
            for job in jobs:  # One client's text must not fail another's request.
                self._answer([job])
            return
        for texts, future in jobs:
            future.set_result(results[: len(texts)])
            del results[: len(texts)]
