"""Subtitles are read without their markup, and written with it."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from poj import InputError, read_lines, romanize
from poj.cli import make_app
from poj.corpus.files import File
from poj.corpus.subtitles import Subtitles

FILES = Path(__file__).parents[1] / "data" / "files"


def srt(*texts):
    cues = enumerate(texts, 1)
    return "\n".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{text}\n" for n, text in cues)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(text, name="a.srt", encoding="utf-8"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def rewritten(tmp_path):
    def run(command, path, suffix=".srt"):
        target = tmp_path / f"out{suffix}"
        CliRunner().invoke(
            make_app(), [command, str(path), "-o", str(target)], catch_exceptions=False
        )
        return target.read_text(encoding="utf-8")

    return run


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("ruby.vtt", ["電影好看", "a & b c"]),
        ("rolling.vtt", ["電影好看", "真正讚"]),
        ("space.srt", ["電影"]),
        ("angles.srt", ["我 <3 你 -> 真正", "<<海角七號>> 真好看", "看 <海角七號> 真好"]),
    ],
)
def test_ordinary_subtitles(name, lines):
    assert list(read_lines(FILES / name)) == lines


@pytest.mark.parametrize(
    ("texts", "lines"),
    [
        (["看電\n影", "<i>tiān-</i>\n<i>iánn</i>", "guá\nlí"], ["看電影", "tiān-iánn", "guá lí"]),
        (["- 你好\n- 食飽未"], ["- 你好 - 食飽未"]),
        (["好", "好", "來\n去", "來\n去"], ["好", "好", "來去", "來去"]),
        (["一", "一\n二", "二\n三"], ["一", "二", "三"]),
        (["a\n\nb", "2024"], ["a b", "2024"]),
        (["{\\an8}<FONT color=red>R&D&copy</FONT><br>a <b and c> d"], ["R&D&copy a <b and c> d"]),
    ],
    ids=["wrapped", "dialogue", "refrain", "rolling", "gap", "tags"],
)
def test_what_cues_say(saved, texts, lines):
    assert list(read_lines(saved(srt(*texts)))) == lines


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n\n", "\n"), (",", "."), (" --> ", "-->"), (":02,", ":xx,")]
)
def test_untidy_files_lose_no_text(saved, encoding, old, new):
    text = srt("這齣電影", "真好看").replace(old, new)
    assert list(read_lines(saved(text, encoding=encoding))) == ["這齣電影", "真好看"]


def test_times_tags_and_line_breaks_are_kept(saved, rewritten):
    path = saved(srt("{\\an8}<i>看電\n影</i>", "去<b>銀</b>行", "<i>Goá ài</i>\n<i>lí</i> <3"))
    assert rewritten("romanize", path) == srt(
        "{\\an8}<i>khuànn tiān-\niánn</i>", "khì <b>gîn</b>-hâng", "<i>Guá ài</i>\n<i>lí</i> <3"
    )
    assert "<i>看電\n影</i>" in rewritten("han", saved(srt("<i>khuànn tiān-\niánn</i>")))


def test_tags_stay_round_characters_that_only_their_context_changes(saved):
    def in_context(texts):
        return [text.replace("母湯按呢", "毋通按呢") for text in texts]

    subtitles = Subtitles(File(saved(srt("<i>母湯</i>按呢", "你母<b>湯</b>按呢"))))
    assert subtitles.rewritten(in_context, ".srt") == srt("<i>毋通</i>按呢", "你毋<b>通</b>按呢")


def test_only_the_text_of_webvtt_changes(saved, rewritten):
    text = (
        "WEBVTT\n\nSTYLE\n::cue(.goa2) {}\n\ngoa2\n00:01.000 --> 00:02.000 line:0\n"
        "<v goa2>%s &amp; <c.goa2>%s</c>\n\nNOTE goa2\n\ngoa2\n00:02.000 --> 00:03.000\n%s\n"
    )
    path = saved(text % (("goa2",) * 3), "a.vtt")
    assert rewritten("convert", path, ".vtt") == text % (("guá",) * 3)


def test_one_format_becomes_the_other(saved, rewritten, caplog):
    vtt = rewritten("convert", saved(srt("{\\an8}<i>goa2</i> <3")), ".vtt")
    assert vtt == "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\n<i>guá</i> &lt;3\n"
    assert "left out the tags" in caplog.text
    assert rewritten("convert", saved(vtt, "a.vtt")) == srt("<i>guá</i> <3")


@pytest.mark.parametrize(("command", "name"), [("convert", "a.html"), ("language", "a.srt")])
def test_what_has_no_times_is_not_written_as_subtitles(rewritten, command, name):
    with pytest.raises(InputError, match="subtitles"):
        rewritten(command, FILES / name)


PIECES = ["電", "影", "銀", "行", "goa2 ", "，", " ", "<i>", "</i>", "\n看", "{\\an8}"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_rewriting_keeps_the_markup_and_says_what_the_plain_text_would(saved, text):
    before = Subtitles(File(saved(srt(f"我{text}"))))
    assert before.rewritten(list, ".srt") == srt(f"我{text}")
    written = before.rewritten(lambda texts: map(romanize, texts), ".srt")
    markup = r"<.*?>|{.*?}|\n"
    assert re.findall(markup, written) == re.findall(markup, srt(text))
    (said,), (meant,) = read_lines(saved(written)), map(romanize, before.texts())
    assert said.replace(" ", "") == meant.replace(" ", "")


def test_an_empty_subtitle_keeps_its_place(tmp_path):
    cues = (f"{at}\n00:00:0{at},000 --> 00:00:09,000\n{text}\n\n" for at, text in enumerate("a b"))
    (tmp_path / "a.srt").write_text("".join(cues))
    assert list(read_lines(tmp_path / "a.srt")) == ["a", "", "b"]
