import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from poj.server.batching import Batcher


@pytest.mark.parametrize("last", ["d", "bad"])
def test_waiting_requests_share_a_call_but_neither_results_nor_errors(last):
    calls, busy, may_go = [], threading.Event(), threading.Event()

    def upper(texts):
        calls.append(sorted(texts))
        busy.set()
        may_go.wait(30)
        if "bad" in texts:
            raise ValueError("bad")
        return [text.upper() for text in texts]

    batcher = Batcher(upper)
    with ThreadPoolExecutor(3) as pool:
        first = pool.submit(batcher, ["a"])
        busy.wait(30)
        second, third = pool.submit(batcher, ["b", "c"]), pool.submit(batcher, [last])
        while len(batcher._waiting) < 2:
            time.sleep(0.001)
        may_go.set()
    assert calls[:2] == [["a"], sorted(["b", "c", last])]
    assert (first.result(), second.result()) == (["A"], ["B", "C"])
    if last == "bad":
        assert isinstance(third.exception(), ValueError)
    else:
        assert third.result() == ["D"]
