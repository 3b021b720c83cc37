"""Files as people save them are read rightly, or refused with the cause. None loses data unsaid."""

import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj import InputError, read_labelled, read_lines
from poj.corpus import read_table, read_texts, read_word_list, write_table
from poj.corpus.wrapping import unwrapped

FILES = Path(__file__).parents[1] / "data" / "files"


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("wordlist.csv", ["食飯", "學校", "台語", "電影", "老師"]),
        ("both.csv", ["真好看", "Tsin pháinn-khuànn", "有夠讚"]),
        ("excelu.txt", ["真好看", "真歹看"]),
        ("ts.csv", ["真好看", "真歹看"]),
        ("wrap.txt", ["Goá chin ài khòaⁿ tiān-iáⁿ,", "mā ài khì ha̍k-hāu.", ""]),
        ("wraphan.txt", ["我真愛看電", "影，嘛愛去銀", "行。"]),
        ("a.docx", ["這齣電影真好看", "Guá tsin kah-ì"]),
        ("a.html", ["Tiān-iánn tsin hó-khuànn"]),
        ("a.srt", ["這齣電影真好看", "Guá tsin kah-ì"]),
    ],
)
def test_read_without_a_word(name, texts, caplog):
    assert list(read_texts(FILES / name)) == texts
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nohdr.csv", "by number if there is no header"),
        ("sheets2.xlsx", "'2023', '2024'.*--sheet"),
        ("codebook.xlsx", "'data', 'codebook'.*--sheet"),
        ("ts.csv", "which column holds the label"),
        ("forms4.csv", "which column holds the text"),
        ("a.pdf", r"a PDF file.*\.txt"),
        ("a.rtf", "an RTF document.*Save it as"),
    ],
)
def test_refused(name, message):
    with pytest.raises(InputError, match=message):
        read_labelled(FILES / name)


@pytest.mark.parametrize(
    ("name", "kind"), [("a.pdf", "PDF"), ("a.rtf", "RTF"), ("a.docx", "zip archive")]
)
def test_a_format_is_named_under_another_name(name, kind, tmp_path):
    with pytest.raises(InputError, match=kind):
        list(read_lines(shutil.copy(FILES / name, tmp_path / "a.txt")))


def test_the_way_out_of_each_refusal():
    numbered = read_labelled(FILES / "nohdr.csv", text_column="1", label_column="2")
    assert numbered.labels == ["台語", "華語", "台語"]
    assert list(read_lines(FILES / "sheets2.xlsx", sheet="2024")) == ["真歹看"]
    data = read_labelled(FILES / "codebook.xlsx", sheet="1", text_column="你的感想")
    assert data[:2] == (["真好看", "真歹看"], ["5", "1"])
    table = read_table(FILES / "sheets2.xlsx", sheet="*")
    assert table.columns == ["text", "label", "sheet"]
    assert table.rows == [["真好看", "pos", "2023"], ["真歹看", None, "2024"]]


@pytest.mark.parametrize("name", ["gbk2.txt", "cp1252.txt"])
def test_a_guessed_encoding_is_named(name, caplog):
    list(read_lines(FILES / name))
    assert "read as Big5" in caplog.text
    assert "--encoding" in caplog.text


def test_big5_with_a_late_hong_kong_character():
    assert list(read_lines(FILES / "big5late.txt", encoding="big5hkscs"))[-1] == "去𨑨迌"
    with pytest.raises(InputError, match=r"line 501: .*--encoding: big5hkscs"):
        list(read_lines(FILES / "big5late.txt"))


def test_a_stray_quote(saved, caplog):
    assert read_labelled(FILES / "quote3.tsv").labels == ["pos", "neg", "pos", "neg"]
    assert "line 2" in caplog.text


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ('text,label\nhó,pos\n"hó,pos\nbái,neg\nhó",pos\n', ["hó", '"hó', "bái", 'hó"']),
        ('text;label\n"hó;pos\nbái";neg\nhó;pos\n', ['"hó', 'bái"', "hó"]),
        ('id,text\n11,"hó\n12,bái"\n', ['"hó', 'bái"']),
        # These are cells with a line break: no label is "lí".
        ('text,label\nhó,pos\n"guá,lí\ni",pos\n', ["hó", "guá,lí\ni"]),
        ('id,text\n1,"guá\nlí,i"\n', ["guá\nlí,i"]),
        ('id,text\n1,"真貴\n2,500箍"\n', ["真貴\n2,500箍"]),
    ],
)
def test_stray_quotes_in_csv_are_told_from_a_cell_of_two_lines(saved, table, texts):
    assert list(read_texts(saved("a.csv", table))) == texts


def test_a_folder_per_label_says_what_a_text_is(tmp_path, caplog):
    folder = shutil.copytree(FILES / "two-files", tmp_path / "labels")
    assert len(read_labelled(folder).texts) == 3
    assert "each file is one text" in caplog.text
    (folder / "pos" / "more.txt").rename(folder / "pos" / "Icon\r")
    assert len(read_labelled(folder).texts) == 6
    assert "each line is one text" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "台語\n食飯\n",
        "文章\nha̍k-hāu\n",
        "食飯\n評論\n文章\n",
        "dog\ntext\ncat\n",
        "食飯\n\n台語\n學校\n",
    ],
)
def test_no_word_of_a_list_is_taken_for_a_header(saved, text):
    assert list(read_lines(saved("a.csv", text))) == text.splitlines()


@pytest.mark.parametrize(
    "text",
    ["真好看,台語\n真歹看,華語\n", "真好看,taigi\n真歹看,taigi\n", "1,評論,hó\n2,新聞,bái\n"],
)
def test_no_row_of_values_is_taken_for_a_header(saved, text):
    with pytest.raises(InputError, match="no column is named text"):
        read_table(saved("a.csv", text))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("影評,\ntext,label\nhó,pos\n", "left out 1 row above the header on line 2, from '影評'"),
        ("text,label\ntext,label\nhó,pos\n", "left out line 2, which repeats the header"),
        ("評論,組\nhó,pos\n", "took line 1 for the header"),
        ("貼文,label\nhó,pos\n", "took the text from the column '貼文'"),
        ("text,組\nhó,pos\n", "took the labels from '組'"),
    ],
)
def test_what_is_assumed_is_said(saved, caplog, text, note):
    assert read_labelled(saved("a.csv", text))[:2] == (["hó"], ["pos"])
    assert note in caplog.text


def test_a_scripts_name_over_sentences_is_a_header(saved):
    assert list(read_lines(saved("a.csv", "台語\n這齣電影真好看\n"))) == ["這齣電影真好看"]


def test_stamps_are_no_labels_whatever_their_column_is_called(saved):
    with pytest.raises(InputError, match="holds the label"):
        read_labelled(saved("a.csv", "提交,text\n2024/1/1 下午 3:00:00,hó\n"))


def test_a_named_script_is_read_alone():
    assert next(read_lines(FILES / "both.csv", text_column="tailo")) == ""


@pytest.mark.parametrize("header", ["text\t組", "內容\t組", "text,組", "評論,類別"])
def test_a_table_under_a_text_files_name(saved, header):
    text = f'{header}\n"a\nb\nc\nd\ne"{"," if "," in header else chr(9)}pos\n'
    assert read_table(saved("a.txt", text, "utf-16")).rows == [["a\nb\nc\nd\ne", "pos"]]


def test_prose_with_commas_is_no_table(saved):
    assert list(read_lines(saved("a.txt", "台語,漢字\n文章,心得\n"))) == ["台語,漢字", "文章,心得"]


def test_a_word_list_keeps_words_that_could_name_columns(saved):
    words = [("行人", "hîng-lâng"), ("漢字", ""), ("羅馬字", "lô-má-jī")]
    assert read_word_list(saved("a.txt", "\n".join(map("\t".join, words)))) == words


def test_a_page_gives_its_text_and_no_furniture(saved):
    page = (
        '<?xml version="1.0" encoding="utf-8"?><title>T</title><script>x()</script>'
        "<ol><li><span>kah</span>-ì<li>khòa<sup>n</sup></ol>"
        "<table><tr><td>a<br>b<td><ruby>電<rt>tiān</rt></ruby>影</table>"
    )
    assert list(read_lines(saved("a.htm", page))) == ["kah-ì", "khòaⁿ", "a", "b", "電影"]


def test_webvtt(saved):
    text = "WEBVTT\n\nNOTE mine\n\nintro\n00:01.000 --> 00:02.000\n<v A>lí &amp;\nguá\n"
    assert list(read_lines(saved("a.vtt", text))) == ["lí & guá"]
    with pytest.raises(InputError, match="subtitles"):
        list(read_lines(saved("a.srt", "lí hó")))


def word_document(path, body):
    with zipfile.ZipFile(FILES / "a.docx") as model, zipfile.ZipFile(path, "w") as made:
        for name in model.namelist():
            made.writestr(name, model.read(name).replace(b"<w:t>kah</w:t>", body.encode()))
    return path


def test_word_documents(tmp_path):
    body = "<w:t>a</w:t><w:br/><w:t>b</w:t><w:noBreakHyphen/><w:t>kah</w:t>"
    lines = read_lines(word_document(tmp_path / "a.docx", body))
    assert list(lines)[1:] == ["Guá tsin a", "b\u2011kah-ì"]


def field(*codes):
    runs = "".join(f"<w:r><w:instrText>{code}</w:instrText></w:r>" for code in codes)
    return f'<w:fldChar w:fldCharType="begin"/></w:r>{runs}<w:r><w:fldChar w:fldCharType="end"/>'


@pytest.mark.parametrize(
    "guided",
    [
        '<w:ruby><w:rubyPr><w:hps w:val="12"/></w:rubyPr><w:rt><w:r><w:t>kah</w:t></w:r></w:rt>'
        "<w:rubyBase><w:r><w:t>佮</w:t></w:r></w:rubyBase></w:ruby>",
        field(r'EQ \* jc2 \* "Font:新細明體" \* hps12 \o\ad(\s\up 11(', "kah", "),", "佮)"),
    ],
    ids=["ruby", "field"],
)
def test_a_word_document_gives_the_characters_under_its_guides(tmp_path, guided):
    body = f"{guided}{field('PAGE')}<w:t>a</w:t>{guided}"
    assert list(read_lines(word_document(tmp_path / "a.docx", body)))[1] == "Guá tsin 佮a佮-ì"


@given(st.lists(st.text("ab- 電", max_size=5), max_size=6), st.integers(0, 6))
def test_unwrapping_keeps_every_line_and_letter_however_batched(lines, cut):
    whole = [line for batch in unwrapped([lines]) for line in batch]
    assert [line for batch in unwrapped([lines[:cut], lines[cut:]]) for line in batch] == whole
    assert len(whole) == len(lines)
    assert "".join(whole).replace(" ", "") == "".join(lines).replace(" ", "")


def test_words_are_not_joined_across_rows_or_files(saved):
    assert list(read_texts(saved("a.csv", "text\ntiān-\niánn\n"))) == ["tiān-", "iánn"]
    assert list(read_texts([saved("a.txt", "tiān-"), saved("b.txt", "iánn")])) == ["tiān-", "iánn"]


@given(
    st.lists(st.text('ab1,\t\n"', min_size=1, max_size=8).filter(str.strip), min_size=1, max_size=4)
)
def test_what_poj_writes_is_never_taken_for_a_stray_quote(tmp_path_factory, texts):
    for name in ("own.csv", "own.tsv"):
        path = tmp_path_factory.getbasetemp() / name
        write_table(["text", "label"], [[text, "a"] for text in ["a,a\nb", *texts]], path)
        assert list(read_texts(path))[1:] == texts
