import json

import pytest

TEXT = "Guá tī Tái-uân phah kîu\n\n我們欲去\n"


def test_kinds_are_chosen(run_poj):
    result = run_poj("check", "--json", "--skip", "syllables,wrong-tone", stdin=TEXT)
    assert (result.returncode, json.loads(result.stdout)["suggestion"]) == (1, "阮 or 咱")
    result = run_poj("check", "--only", "tones", stdin=TEXT)
    assert result.returncode == 2
    assert "wrong-tone" in result.stderr


def test_fix_writes_the_mended_text_and_never_over_its_input(run_poj, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT, encoding="utf-8")
    result = run_poj("check", "--fix", "in.txt")
    assert (result.returncode, result.stdout) == (0, "Guá tī Tâi-uân phah kiû\n\n我們欲去\n")
    assert run_poj("check", "--fix", "in.txt", "-o", "in.txt").returncode == 2
    assert (tmp_path / "in.txt").read_text(encoding="utf-8") == TEXT


@pytest.mark.parametrize(
    ("name", "encoding", "layout"),
    [
        ("a.txt", "utf-8", "\ufeff{}\r\n\n{}\r{}"),
        ("a.txt", "utf-16-be", "\ufeff{}\r\n{}\r\n{}\r\n"),
        ("a.txt", "cp950", "{}\r\n{}\r\n{}\x1a"),
        ("a.srt", "utf-8", "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>{}</i>\r\n{}\r\n{}\r\n"),
    ],
)
def test_a_fixed_copy_keeps_the_encoding_and_line_ends(run_poj, tmp_path, name, encoding, layout):
    typed, mended = (layout.format(one, "真好。", one) for one in ("咱來去呷飯。", "咱來去食飯。"))
    (tmp_path / name).write_bytes(typed.encode(encoding))
    assert run_poj("check", "--fix", name, "-o", f"b{name}").returncode == 0
    assert (tmp_path / f"b{name}").read_bytes() == mended.encode(encoding)


def test_a_correction_that_big5_lacks_makes_the_copy_utf_8(run_poj, tmp_path):
    (tmp_path / "a.txt").write_bytes("他們欲轉去矣，阮袂使去。\r\n".encode("cp950"))
    result = run_poj("check", "--fix", "a.txt", "-o", "b.txt")
    assert "UTF-8, since cp950 has no 𪜶" in result.stderr
    assert (tmp_path / "b.txt").read_bytes() == "𪜶欲轉去矣，阮袂使去。\r\n".encode()
