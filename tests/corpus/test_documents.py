"""Web pages and Word documents give all their text, or a note of what they do not."""

import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj import InputError, convert, read_lines
from poj.corpus import docx

FILES = Path(__file__).parents[1] / "data" / "files"


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("unclosed.html", [*(f"第{number}逝" for number in range(300)), "上尾"]),
        ("after.html", ["頭一段", "第二段"]),
        ("blocks.html", ["Tâi-uân", "Kàu-huē", "tsia̍h", "pn̄g"]),
        ("gb2312.html", ["这是台语的电影"]),
        ("cp1252.html", ["Guá sî Tâi-uân lâng"]),
        ("raised.html", ["khuànn tiān-iánn"]),
        ("raised.docx", ["khuànn tiān-iánn"]),
        ("field.docx", ["頭前陳阿明後壁"]),
        ("oval.docx", ["外口", "框內"]),
        ("guide-below.docx", ["電影"]),
        ("page-break.docx", ["tsit", "e"]),
        ("moved.docx", ["中央", "徙位的句"]),
    ],
)
def test_ordinary_documents(name, lines):
    assert [convert(line, "tailo") for line in read_lines(FILES / name)] == lines


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    def read(text, saved_in="utf-8", **reading):
        path = tmp_path_factory.getbasetemp() / "page.html"
        path.write_bytes(text.encode(saved_in))
        return list(read_lines(path, **reading))

    return read


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("", []),
        ("<b>" * 20_000 + "深</b>入", ["深入"]),
        (f'a<img src="data:,{"A" * 11_000_000}"><p>b', ["a", "b"]),
        ("<script src='a.js'/><title/><p>電影", ["電影"]),
        ("<ruby>電<rp>(<rt>tiān<rp>)</ruby>影<!-- no -->", ["電影"]),
        ("<pre>a\nb</pre>c\n d<span style='display: block'>e</span>", ["a", "b", "c d", "e"]),
        ("ia<span style='vertical-align: super'>nn</span> 2<sup>nd</sup>", ["iaⁿ 2nd"]),
        ("黃<sup>n\u0302g</sup>人<sup>ji\u0302n</sup>", ["黃n\u0302g人ji\u0302n"]),
        ("<p>電\n  影 Tâi-\n  uân\n<b>lâng</b>\nhó", ["電影 Tâi-uân lâng hó"]),
    ],
    ids=["empty", "deep", "picture", "xhtml", "ruby", "lines", "raised", "reading", "wrapped"],
)
def test_pages(page, text, lines):
    assert page(text) == lines


@pytest.mark.parametrize("declared", ["", "<meta charset=big5>", "<meta charset=utf-8>"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
def test_a_page_saved_again_keeps_its_old_declaration(page, declared, encoding):
    assert page(f"{declared}<p>這齣電影‧真好看</p>\r\n", encoding) == ["這齣電影‧真好看"]


def test_the_users_encoding_beats_the_pages(page, caplog):
    assert page("<meta charset=latin1>電影", "cp950", encoding="big5") == ["電影"]
    assert page("<meta charset=big5>𨑨迌", "big5hkscs") == ["𨑨迌"]
    assert "as it declares" in caplog.text


def test_a_page_says_what_it_leaves_out(page, caplog):
    assert page("a<p style='display:none'>b</p><iframe src=c></iframe>") == ["a"]
    assert "hides" in caplog.text
    assert "frames" in caplog.text


TAGS = ["<p>", "</p>", "<b>", "</b>", "<div>", "<br>", "<li>", "<table>", "</html>", "</body>"]


@given(st.lists(st.sampled_from([*TAGS, "字"])))
def test_no_tangle_of_tags_loses_text(page, pieces):
    assert "".join(page("".join(pieces))) == "字" * pieces.count("字")


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.fixture
def word(tmp_path):
    def read(paragraph, **parts):
        def links(targets):
            each = (f'<Relationship Type="x/{kind}" Target="{to}"/>' for kind, to in targets)
            return f"<Relationships>{''.join(each)}</Relationships>"

        with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as made:
            made.writestr("_rels/.rels", links([("officeDocument", "/word/main.xml")]))
            made.writestr("word/_rels/main.xml.rels", links((one, f"{one}.xml") for one in parts))
            for name, xml in (parts | {"main": f"<w:p>{paragraph}</w:p>"}).items():
                made.writestr(f"word/{name}.xml", f'<w:x xmlns:w="w" xmlns:mc="mc">{xml}</w:x>')
        return list(read_lines(tmp_path / "a.docx"))

    return read


BOX = f"<w:txbxContent><w:p>{run('框')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    "forms",
    [
        f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>",
        f"<mc:Choice>{BOX}</mc:Choice>",
        f"<mc:Choice/><mc:Fallback>{BOX}</mc:Fallback>",
    ],
)
def test_a_text_box_is_read_once_and_parts_no_word(word, forms):
    box = f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>"
    assert word(run("電") + box + box + run("影")) == ["電影", "框", "框"]


def test_tracked_changes_are_taken_as_accepted(word):
    once_raised = '<w:rPrChange><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:rPrChange>'
    assert word(f"<w:del>{run('x')}</w:del><w:ins>{run('a')}</w:ins>{run('n', once_raised)}") == [
        "an"
    ]


def test_a_style_can_raise_an_n(word):
    style = '<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    assert word(run("ia") + run("n", '<w:rStyle w:val="Up"/>'), styles=style) == ["iaⁿ"]


@pytest.mark.parametrize(("position", "text"), [("6", "iaⁿ"), ("0", "ian"), ("-6", "ian")])
def test_an_n_can_be_raised_by_its_position(word, position, text):
    assert word(run("ia") + run("n", f'<w:position w:val="{position}"/>')) == [text]


def test_text_that_is_kept_in_an_attribute_is_read(word):
    guide = r'<w:fldSimple w:instr="EQ \o\ad(\s\up 11(tiān),電)"/>'
    word_art = '<w:r><w:pict><w:textpath/><w:textpath string="標題"/></w:pict></w:r>'
    assert word(guide + word_art + run("影")) == ["電影", "標題"]


def test_footnotes_are_read_and_what_is_not_is_named(word, caplog):
    parts = {"footnotes": f"<w:p>{run('註')}</w:p>", "header": run("題"), "footer": run("12")}
    assert word(run("文") + '<w:sym w:char="F04A"/>', **parts, chart="") == ["文", "註"]
    assert "left out its characters from symbol fonts, charts, page headers." in caplog.text


def test_a_huge_document_is_refused_before_it_is_parsed(word, monkeypatch):
    monkeypatch.setattr(docx, "MAX_TAGS", 1000)
    with pytest.raises(InputError, match="over 1,000 XML tags"):
        word("<w:p>" * 1000)


def test_the_hidden_attribute_hides_as_a_style_does(tmp_path, caplog):
    page = tmp_path / "page.html"
    page.write_text("<p>好</p><div hidden><p>歹</p></div>", encoding="utf-8")
    assert list(read_lines(page)) == ["好"]
    assert "left out text that the page hides" in caplog.text
