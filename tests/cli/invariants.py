"""What holds for `poj check --fix` on any file. The property tests and the fuzzer both check it."""

import json
import random
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import poj
from poj.cli import make_app
from tests.tokenizer.invariants import check_only_problems_changed

_ENCODINGS = [("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")]
_ENCODINGS += [("cp950", "")]
_LINE_END = re.compile(r"\r\n?|\n")
_TIMES = "00:00:01,000 --> 00:00:02,500"


@cache
def _command():
    return typer.main.get_command(make_app())


def _check(*arguments):
    return _command().main(["check", *map(str, arguments)], standalone_mode=False)


def _stored(text, rng):
    """Choose a file's suffix and encoding. Return those, and the text as that file holds it."""
    suffix, (encoding, mark) = rng.choice([".txt", ".txt", ".srt"]), rng.choice(_ENCODINGS)
    ends = rng.choice([["\n"], ["\r\n"], ["\n", "\r\n", "\r"]])
    # A NUL is refused as binary, and marks and Ctrl-Z inside a file are dropped as it is read.
    text = re.sub("[\0\ufeff\x1a]", "", text).encode(encoding, "ignore").decode(encoding)
    if suffix == ".srt":
        text = f"1\n{_TIMES}\n{text}\n\n2\n{_TIMES}\n{text}"
    text += rng.choice(["", "\n"])
    return suffix, encoding, mark + re.sub("\n", lambda _: rng.choice(ends), text)


def check_fixed_file(text, seed):
    suffix, encoding, stored = _stored(text, random.Random(seed))
    options = ["--encoding", "big5"] * (encoding == "cp950")
    with TemporaryDirectory() as folder:
        given, copy, report = (Path(folder, one) for one in (f"a{suffix}", f"b{suffix}", "c.jsonl"))
        given.write_bytes(data := stored.encode(encoding))
        status = _check(given, *options, "-o", report)
        assert not _check(given, *options, "--fix", "-o", copy)
        assert given.read_bytes() == data
        rows, mended = map(json.loads, report.read_bytes().splitlines()), copy.read_bytes()
    problems = [poj.Problem(*map(row.get, poj.Problem._fields)) for row in rows]
    assert status == bool(problems)
    assert problems or mended == data
    if encoding == "cp950" and mended != data and _lacks_big5(mended):
        encoding = "utf-8"
    fixed = mended.decode(encoding)
    assert fixed.startswith("\ufeff") == stored.startswith("\ufeff")
    assert _LINE_END.findall(fixed) == _LINE_END.findall(stored)
    assert fixed.count(_TIMES) == stored.count(_TIMES)
    if suffix == ".txt":
        old, new = (_LINE_END.split(one.removeprefix("\ufeff")) for one in (stored, fixed))
        check_only_problems_changed(old, problems, new)


def _lacks_big5(data):
    """Is this UTF-8, with a character that Big5 does not have?"""
    try:
        data.decode("utf-8").encode("cp950")
    except UnicodeError as error:
        return isinstance(error, UnicodeEncodeError)
    return False
