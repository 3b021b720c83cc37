"""Time the explorer's answers over HTTP, and optionally a concordance of a folder.

python -m benchmarks.explorer [FOLDER]
"""

from __future__ import annotations

import json
import re
import statistics
import subprocess
import sys
import time
from http.client import HTTPConnection

import poj
from benchmarks.measure import poj_command
from poj._utils.display import text_table
from poj.vectors.syllables import reading_of

QUESTIONS = 200
REVIEWS_IN_A_LONG_TEXT = 20


def milliseconds(port: int, kind: str, typed: str) -> float:
    start = time.perf_counter()
    connection = HTTPConnection("127.0.0.1", port)
    body = json.dumps({"text": typed})
    connection.request("POST", f"/{kind}", body, {"Content-Type": "application/json"})
    json.load(connection.getresponse())
    connection.close()
    return 1000 * (time.perf_counter() - start)


def questions() -> dict[str, tuple[str, list[str]]]:
    """No question repeats, so no answer comes from a cache."""
    vectors = poj.load_vectors()
    words = [reading_of(word, "poj-number") for word in vectors.words[: 50 * QUESTIONS : 50]]
    reviews = poj.load_reviews("test")
    texts = [one.han if row % 2 else one.tailo for row, one in enumerate(reviews)]
    step = REVIEWS_IN_A_LONG_TEXT
    return {
        "A word": ("word", words),
        "A word in characters": ("word", list(map(vectors.han, vectors.words[1::50][:QUESTIONS]))),
        "A misspelt word": ("word", [f"{word}q" for word in words]),
        "A search": ("search", texts[-QUESTIONS:]),
        "A review": ("text", texts[:QUESTIONS]),
        f"{step} reviews as one text": (
            "text",
            [
                " ".join(texts[row : row + step])
                for row in range(len(texts) - step)[::5][:QUESTIONS]
            ],
        ),
    }


def time_explorer() -> None:
    asked, rows = questions(), []
    command = [sys.executable, "-m", "poj", "explore", "--no-browser"]
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = int(re.findall(r":(\d+)/", server.stderr.readline())[0])
            print(f"Ready in {time.perf_counter() - start:.1f} s. Answers, in milliseconds:")
            for name, (kind, typed) in asked.items():
                times = [milliseconds(port, kind, one) for one in typed]
                high = statistics.quantiles(times, n=20, method="inclusive")[-1]
                rows.append([name, *map(round, (statistics.median(times), high, max(times)))])
        finally:
            server.terminate()
    print(text_table(["question", "median", "95th percentile", "slowest"], rows))


if __name__ == "__main__":
    time_explorer()
    for folder in sys.argv[1:]:
        print("Concordance of 電影:", poj_command("concordance", "電影", folder))
