"""A full disk, a read-only file or a signal gives a clear failure, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time

import pytest

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.slow


@pytest.fixture
def on_a_full_disk(tmp_path):
    """Run a command that can write only 1,000 bytes to any file."""
    (tmp_path / "in.txt").write_text("goa2 ai3 li2\n" * 200, encoding="utf-8")

    def run(*arguments, **environment):
        with (tmp_path / "stdout").open("wb") as stdout:
            result = subprocess.run(
                [sys.executable, "-B", "-m", "poj", *arguments, "in.txt"],
                stdout=stdout,
                stderr=subprocess.PIPE,
                cwd=tmp_path,
                env=os.environ | {"TMPDIR": str(tmp_path)} | environment,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
                check=False,
            )
        assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "stdout"]
        return result.returncode, [line[:4] for line in result.stderr.splitlines()]

    return run


@pytest.mark.parametrize(
    ("name", "lxml"), [("a.xlsx", "True"), ("a.xlsx", "False"), ("a.csv", ""), ("a.txt", "")]
)
def test_a_full_disk_under_a_file_is_one_line(on_a_full_disk, name, lxml):
    assert on_a_full_disk("convert", "-o", name, OPENPYXL_LXML=lxml) == (2, [b"poj:"])


@pytest.mark.parametrize("unbuffered", ["1", ""])
@pytest.mark.parametrize("command", ["convert", "ruby"])
def test_a_full_disk_under_standard_output_is_one_line(on_a_full_disk, command, unbuffered):
    assert on_a_full_disk(command, PYTHONUNBUFFERED=unbuffered) == (2, [b"poj:"])


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_temporary_folder(tmp_path, name):
    number = signal.Signals[name]
    with subprocess.Popen(
        [sys.executable, "-m", "poj", "convert", "-o", tmp_path / "out.txt"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob(".poj-*/out.txt")):
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait() == 128 + number
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_file_is_refused(run_poj, tmp_path):
    (tmp_path / "out.txt").touch(0o444)
    result = run_poj("convert", "-o", "out.txt", stdin="goa2")
    assert (result.returncode, (tmp_path / "out.txt").read_bytes()) == (2, b"")
    assert "read-only" in result.stderr
