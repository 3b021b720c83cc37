"""Load `poj serve` with one short text a request, from clients that each keep a connection.

python -m benchmarks.server [SECONDS]

The targets are 300 embeddings a second from 8 clients for a minute, no error and steady memory.
It exits with 1 if one is missed. The clients run on the same computer.
"""

from __future__ import annotations

import json
import random
import re
import secrets
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

import psutil

import poj

CLIENTS = 8
TARGET_RATE = 300
MOST_GROWTH_MB = 10  # After the first quarter of the run.
MEMORY_SAMPLES = 12
KEY = secrets.token_hex()


def clauses() -> list[str]:
    reviews = poj.load_reviews()
    pieces = (re.split(r"[，。！？,.!?]", text) for one in reviews for text in (one.han, one.tailo))
    return [piece for own in pieces for piece in own if piece.strip()]


def client(port: int, pieces: list[str], seed: int, until: float) -> tuple[list[float], int]:
    """Return each answer's seconds and the count of errors. Paired clauses seldom repeat."""
    connection, generator = HTTPConnection("127.0.0.1", port, timeout=30), random.Random(seed)
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {KEY}"}
    times, errors = [], 0
    while (start := time.perf_counter()) < until:
        text = ", ".join(generator.sample(pieces, 2))
        body = {"model": "poj", "input": text, "encoding_format": "base64"}  # As `openai` asks.
        try:
            connection.request("POST", "/v1/embeddings", json.dumps(body).encode(), headers)
            (_,) = json.load(connection.getresponse())["data"]
            times.append(time.perf_counter() - start)
        except (OSError, HTTPException, ValueError, KeyError):
            errors += 1
            connection.close()
    connection.close()
    return times, errors


def meets_targets(server: psutil.Process, port: int, seconds: float) -> bool:
    pieces, memory = clauses(), []
    start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
    with ThreadPoolExecutor(CLIENTS) as pool:
        runs = [pool.submit(client, port, pieces, seed, start + seconds) for seed in range(CLIENTS)]
        for _ in range(MEMORY_SAMPLES):
            time.sleep(seconds / MEMORY_SAMPLES)
            memory.append(server.memory_info().rss // 10**6)
    elapsed, cpu = time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu
    times = [one for run in runs for one in run.result()[0]]
    errors, rate = sum(run.result()[1] for run in runs), len(times) / elapsed
    cuts = statistics.quantiles(times, n=100)
    print(f"{len(times):,} answers in {elapsed:.0f} s: {rate:.0f} a second, and {errors} errors.")
    print(f"Median {1000 * cuts[49]:.1f} ms, and 99th percentile {1000 * cuts[98]:.1f} ms.")
    print(f"The server's CPU time: {1000 * cpu / len(times):.2f} ms a request.")
    print("Its memory through the run, in MB:", *memory)
    growth = max(memory) - max(memory[: MEMORY_SAMPLES // 4])
    return rate >= TARGET_RATE and not errors and growth <= MOST_GROWTH_MB


def main(seconds: float = 60) -> int:
    command = [sys.executable, "-m", "poj", "serve", "--port", "0", "--key", KEY]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = int(re.findall(r":(\d+)/", server.stderr.readline())[0])
            return 0 if meets_targets(psutil.Process(server.pid), port, seconds) else 1
        finally:
            server.terminate()


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
