import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

LINES = "Tian7-iaN2 真好看!\n\n...\nli ho\n"
TOKENS = "tiān-iánn tsin hó-khuànn\n\n\nlí hó\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["tokenize"], TOKENS),
        (
            ["tokenize", "--han=keep", "--tones=written", "--joiner="],
            "tiāniánn 真 好看\n\n\nli ho\n",
        ),
        (["convert", "--to", "poj"], "Tiān-iáⁿ 真好看!\n\n...\nli ho\n"),
        (["romanize", "--to", "poj"], "Tiān-iáⁿ chin hó-khòaⁿ!\n\n...\nlí hó\n"),
    ],
)
def test_one_line_out_for_each_line_in(run_poj, arguments, expected):
    assert run_poj(*arguments, stdin=LINES).stdout == expected


def test_json_has_offsets(run_poj):
    (token,) = json.loads(run_poj("tokenize", "--json", stdin=" 電影").stdout)
    assert (token["start"], token["end"], token["norm"]) == (1, 3, "tiān-iánn")


def test_check_names_file_line_and_column(run_poj, tmp_path):
    (tmp_path / "good.txt").write_text("guá\n", encoding="utf-8")
    (tmp_path / "bad.txt").write_text("guá\nphah kîu\n", encoding="utf-16")
    result = run_poj("check", "good.txt", "bad.txt")
    assert (result.returncode, result.stdout) == (1, "bad.txt:2:6: misplaced mark: kîu (try kiû)\n")
    assert run_poj("check", "good.txt").returncode == 0


@pytest.mark.parametrize(
    "content",
    [
        "行人\thîng-lâng\n",
        "word,reading\r\n\r\n行人,heng5-lang5\r\n",
        "# mine\n行人 hîng-lâng",
        "Names\n讀音;漢字;note\nhîng-lâng;行人;new\n",
    ],
)
def test_word_list(run_poj, tmp_path, content):
    (tmp_path / "words.txt").write_text(content, encoding="utf-8-sig")
    assert run_poj("tokenize", "--words", "words.txt", stdin="行人").stdout == "hîng-lâng\n"


def test_output_never_overwrites_the_input(run_poj, tmp_path):
    (tmp_path / "a.txt").write_text(LINES, encoding="utf-8")
    for source in ("a.txt", "."):
        result = run_poj("tokenize", source, "-o", "./a.txt")
        assert result.returncode == 2
        assert "overwrite" in result.stderr
    assert (tmp_path / "a.txt").read_text(encoding="utf-8") == LINES
    run_poj("tokenize", "a.txt", "-o", "b.txt")
    assert (tmp_path / "b.txt").read_text(encoding="utf-8") == TOKENS


@pytest.mark.parametrize("name", ["missing.txt", "binary.txt"])
def test_bad_file_is_named_and_leaves_the_output_alone(run_poj, tmp_path, name):
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "out.txt").write_text("kept", encoding="utf-8")
    result = run_poj("tokenize", name, "-o", "out.txt")
    assert result.returncode == 2
    assert name in result.stderr
    assert "Traceback" not in result.stderr
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == "kept"


def test_empty_input_gives_empty_output(run_poj):
    result = run_poj("tokenize")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "long.txt").write_text("goa2 ai3 li2\n" * 400_000, encoding="utf-8")
    command = [sys.executable, "-m", "poj", "tokenize", tmp_path / "long.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().decode() == "guá ài lí\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_works_under_an_ascii_locale(run_poj, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert run_poj("tokenize", stdin=LINES, env=os.environ | ascii_only).stdout == TOKENS
    (tmp_path / "文.txt").write_text(LINES, encoding="utf-8")
    assert (
        "[Tian7-iaN2]"
        in run_poj("concordance", "電影", "文.txt", env=os.environ | ascii_only).stdout
    )


def test_output_may_be_a_device(run_poj):
    assert run_poj("tokenize", "-o", "/dev/stdout", stdin=LINES).stdout == TOKENS


@pytest.mark.parametrize("command", ["tokenize", "romanize", "check", "classify"])
def test_a_pile_of_combining_marks_does_not_hang(run_poj, command):
    result = run_poj(command, stdin="a" + "\u0301\u0324" * 300_000, timeout=60)
    assert (result.returncode, result.stderr) == (0, "")
