import json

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
