import os
import subprocess
import sys

import pytest

import poj
from poj._utils.parallel import in_processes
from poj.cli import workers
from poj.corpus import Source
from poj.errors import InputError, PojError


def printed(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "poj", *map(str, arguments)], capture_output=True, check=True
    ).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ["tokenize"],
        ["tokenize", "--unit", "lemma", "--format", "csv"],
        ["han"],
        ["romanize", "--sandhi"],
        ["language", "--keep", "hokkien"],
    ],
)
def test_workers_change_neither_the_lines_nor_their_order(command, tmp_path):
    reviews = poj.load_reviews("test")
    # Padding makes three batches, at little cost.
    lines = [text + " " * 2000 for review in reviews for text in (review.han, review.tailo)]
    (file := tmp_path / "texts.txt").write_text("\n".join(lines), encoding="utf-8")
    assert len(list(Source(file).batches())) > 2
    alone = printed(*command, file, "--workers", 1)
    assert alone.count(b"\n") > len(reviews)
    assert printed(*command, file, "--workers", 2) == alone


@pytest.mark.slow
def test_workers_read_only_a_little_ahead():
    numbers = iter(range(100))
    results = in_processes(range, numbers, 1)
    assert [next(results), next(results)] == [[], [0]]
    assert next(numbers) < 6


@pytest.mark.slow
def test_a_workers_error_or_end_reaches_the_user():
    with pytest.raises(InputError, match="Expected text"):
        list(in_processes(poj.tokenize, ["hó", 3], 1))
    with pytest.raises(PojError, match="--workers 1"):
        list(in_processes(os._exit, [1], 1))


def test_a_small_file_or_a_pipe_stays_in_one_process(tmp_path):
    (file := tmp_path / "texts.txt").write_text("hó\n", encoding="utf-8")
    for source in Source(file), Source("-"):
        spread = workers.spread_for(source, None)
        assert list(spread(lambda texts: [os.getpid()], [["hó"]])) == [[os.getpid()]]


@pytest.mark.slow
def test_workers_import_nothing_from_the_users_folder(tmp_path):
    (script := tmp_path / "command.py").write_text(
        "from poj.cli import main\nif __name__ == '__main__': main()", encoding="utf-8"
    )
    (folder := tmp_path / "texts").mkdir()
    (folder / "signal.py").write_text("raise SystemExit('imported')", encoding="utf-8")
    command = [sys.executable, script, "tokenize", "--workers", "2"]
    result = subprocess.run(command, input=b"ho2\n", cwd=folder, capture_output=True)
    assert (result.stdout.decode().split(), result.stderr) == (["hó"], b"")


@pytest.mark.slow
def test_more_workers_than_the_system_allows_are_refused():
    on_windows = "import poj._utils.cores as c; c.MOST_WORKERS = 61; import poj.__main__"
    command = [sys.executable, "-c", on_windows, "tokenize", "--workers", "62"]
    result = subprocess.run(command, input=b"", capture_output=True)
    assert result.returncode == 2
    assert b"61" in result.stderr
