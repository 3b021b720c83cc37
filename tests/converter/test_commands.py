import pytest


@pytest.mark.parametrize(
    ("arguments", "stdin", "expected"),
    [
        ("convert --to zhuyin", "Tâi-uân\nWe chat\n", "ㄉㄞˊ-ㄨㄢˊ\nWe chat\n"),
        ("convert --from tlpa --to poj", "chia1\n", "chhia\n"),
        (
            "romanize --sandhi --accent north --numbers read --style print",
            "台北有2尾魚。\n",
            "Tài-pak ù nǹg be hû.\n",
        ),
    ],
)
def test_options(run_poj, arguments, stdin, expected):
    assert run_poj(*arguments.split(), stdin=stdin).stdout == expected


def test_ruby_writes_a_page_from_one_script_or_both(run_poj, tmp_path):
    files = {
        "han.txt": "行人\n</title>\n",
        "roman.txt": "kiânn lâng\n\n",
        "both.csv": "tailo,han\nkiânn lâng,行人\n,電影\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert "<rt>tiān-iáⁿ</rt>" in run_poj("ruby", "--to", "poj", stdin="電影").stdout
    assert "<rt>sann</rt>" in run_poj("ruby", "--numbers", "read", stdin="3个").stdout
    run_poj("ruby", "han.txt", "--roman", "roman.txt", "-o", "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert ("<rt>kiânn</rt>" in page, page.count("</title>")) == (True, 1)
    page = run_poj("ruby", "both.csv", "--roman-column", "tailo").stdout
    assert "<rt>lâng</rt>" in page
    assert "<rt>tiān-iánn</rt>" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("romanize --accent paris", "Unknown accent"),
        ("ruby -o page.csv", ".html"),
        ("ruby --roman roman.txt -o page.html", "Line 1: The two scripts part at '真好'"),
    ],
)
def test_mistakes_are_named_and_write_nothing(run_poj, tmp_path, arguments, message):
    (tmp_path / "roman.txt").write_text("guá hó\n", encoding="utf-8")
    result = run_poj(*arguments.split(), stdin="我真好\n")
    assert (result.returncode, message in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["roman.txt"]
