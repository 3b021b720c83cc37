import gzip
import io
import json
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from poj.cli.corpora import app
from poj.corpus import (
    Entry,
    Passage,
    archives,
    catalogue,
    fetch_corpus,
    find_corpus,
    load_catalogue,
    read_corpus,
    read_entries,
    read_lines,
)
from poj.corpus.public import read_sentences
from poj.errors import InputError

TGB = {"語料/TGB/分國閩/閩南.gz": gzip.compress("  Góa ài  看電影 \n\n".encode())}


def tarball(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(f"repository-commit/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("POJ_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "corpora"


@pytest.fixture
def pin(tmp_path, monkeypatch):
    """Make the catalogue expect the given files, and save their archive in `tmp_path`."""

    def pin_files(name, files):
        files = {
            key: data.encode() if isinstance(data, str) else data for key, data in files.items()
        }
        corpus = load_catalogue()[name]._replace(sha256=archives.checksum(files))
        monkeypatch.setitem(load_catalogue(), name, corpus)
        (tmp_path / corpus.archive_name).write_bytes(tarball({"README.md": b"About", **files}))
        return tmp_path

    return pin_files


@pytest.fixture
def serve(monkeypatch):
    """Answer on a loopback port with a redirect, and then with the given reply."""
    reply = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            moved = self.path == "/moved"
            self.send_response(reply["status"] if moved else 302)
            self.send_header("Location", "/moved")
            self.send_header("Content-Length", len(reply["body"]) + reply["unsent"] if moved else 0)
            self.end_headers()
            self.wfile.write(reply["body"] if moved else b"")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(catalogue, "_HOST", f"http://127.0.0.1:{server.server_port}")
        yield lambda body, status=200, unsent=0: reply.update(
            body=body, status=status, unsent=unsent
        )
        server.shutdown()


def test_a_fetched_name_works_as_a_path(pin, serve):
    pin("tgb", TGB)
    with pytest.raises(InputError, match="poj corpora fetch tgb"):
        list(read_lines("tgb"))
    serve(*TGB.values())
    fetch_corpus("tgb")
    assert list(read_lines("tgb")) == ["Góa ài 看電影"]


NMTL = {"原始文字檔/a.tbk": b"<CL>ho2</CL><HL>ho2</HL>"}


def test_a_corpus_of_many_files_comes_as_an_archive(pin, serve):
    pin("nmtl", NMTL)
    serve(tarball({**NMTL, "unread.txt": b"x"}))
    fetch_corpus("nmtl")
    assert list(read_lines("nmtl")) == ["ho2"]


@pytest.mark.parametrize(
    ("name", "reply", "message"),
    [
        ("tgb", (b"", 404), "404"),
        ("tgb", (b"other",), "checksum"),
        ("tgb", (bytes(9_000_000),), "larger than 1.1 MB"),
        ("nmtl", (tarball(NMTL)[:50], 200, 99), "connection was cut"),
        ("nmtl", (tarball(NMTL), 200, 5 * 2**30), "larger than 4,295.0 MB"),
        ("nmtl", (b"<html>",), "not a sound archive"),
        ("nmtl", (tarball(dict.fromkeys(NMTL, b"other")),), "checksum"),
        ("nmtl", (tarball(dict.fromkeys(NMTL, bytes(21_000_000))),), "larger than the catalogue"),
        ("nmtl", (tarball({**NMTL, "../../escaped": b"x"}),), "outside its folder"),
    ],
    ids=range(9),
)
def test_a_failed_download_leaves_the_cache_as_it_was(pin, serve, cache, name, reply, message):
    earlier = fetch_corpus(name, pin(name, TGB if name == "tgb" else NMTL))
    content = earlier.read_bytes()
    serve(*reply)
    with pytest.raises(InputError, match=message):
        fetch_corpus(name)
    assert (list(cache.iterdir()), earlier.read_bytes()) == ([earlier], content)


def test_the_commands(pin):
    result = CliRunner().invoke(app, ["fetch", "tgb", "--from", str(pin("tgb", TGB))])
    assert result.exit_code == 0
    assert "No licence stated" in result.output
    listed = map(json.loads, CliRunner().invoke(app, ["list", "--json"]).output.splitlines())
    assert [corpus["name"] for corpus in listed if corpus["fetched"]] == ["tgb"]
    assert CliRunner().invoke(app, ["list"]).output.count("Terms:") == len(load_catalogue())


def word_document(body):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as document:
        document.writestr("word/document.xml", f'<w:body xmlns:w="word">{body}</w:body>')
    return data.getvalue()


SENTENCES = {
    "hakka": (
        {"csv/siw.csv": '客家語,客語標音,例句\n水【茶】,suiˋ (caˇ),"𠊎愛水（茶）。\n佢無愛。"\n'},
        [("hak", "水", "suiˋ"), ("hak", "𠊎愛水。", ""), ("hak", "佢無愛。", "")],
    ),
    "hkcancor": (
        {"data/utf8/a": "<sent_tag>\n\t點解/r/dim2gaai2/\n\t？/w/VQ6/\n</sent_tag>"},
        [("yue", "點解？", "dim2gaai2 ？")],
    ),
    "sib-200": (
        {"data/annotated/vie_Latn/train.tsv": "index_id\tcategory\ttext\n1\ttravel\tXin chào\n"},
        [("vie", "Xin chào", "")],
    ),
}
PASSAGES = {
    "loh": (
        {
            "www.kaphing.idv.tw/loh/taigilongthok/longthok-105-1.docx": word_document(
                "<w:p><w:r><w:t>真</w:t></w:r><w:r><w:t>好</w:t></w:r></w:p><w:p/>"
            )
        },
        [("", "真好")],
    ),
    "ungian-2005": (
        {"轉換後資料/HL/a.txt": "真ho2\r\n\r\n", "轉換後資料/POJ/a.txt": "\uf020chin ho2"},
        [("", "真ho2"), ("chin ho2", "")],
    ),
    "ungian-2009": (
        {"JSON格式資料/a/b.json": json.dumps({"資料": [{"段": [["真好", "chin ho2"]]}]})},
        [("chin ho2", "真好")],
    ),
    "nmtl": (
        {
            "原始文字檔/a.tbk": "<CL>\nho2<BR>bai2\n</CL>\n<HL>\n\n好<BR>歹\n</HL>".encode("cp950"),
            "原始文字檔/b.tbk": "<CL>\nu7\nbo5\n</CL>\n<HL>有無".encode("cp950") + b"\xff</HL>",
        },
        [("ho2", "好"), ("bai2", "歹"), ("u7", ""), ("bo5", ""), ("", "有無")],
    ),
    "icorpus": (
        {
            "語料/自動標人工改音標.txt": "sui2\n",
            "語料/自動標人工改漢字.txt": "媠\n",
            "語料/斷詞華語.txt": "漂亮\n",
        },
        [("sui2", "媠", "漂亮")],
    ),
    "moe": (
        {"uni/例句.csv": "例句,例句標音,華語翻譯\n戲煞矣。,Hì suah--ah. ,戲演完了。\n"},
        [("Hì suah--ah.", "戲煞矣。", "戲演完了。")],
    ),
    "hanlo": (
        {
            "hanlo.txt.gz": gzip.compress(
                " (｜( 1｜1 )｜) 看｜khuànn 電-影｜tiān-iánn\n戲-院".encode()
            )
        },
        [("khuànn tiān-iánn", "看 電影"), ("", "戲院")],
    ),
    "cc0-mandarin": ({"zh-TW/book.txt": "我們走吧\n\n"}, [("", "", "我們走吧")]),
}
ENTRIES = {
    "sutian": (
        {
            "out/詞目.csv": "詞目id,漢字,羅馬字\n1,雞【替】,【白】ke/kue\n2,無音,\n",
            "out/又唸作.csv": "詞目id,羅馬字\n1,kere\n",
            "out/俗唸作.csv": "詞目id,羅馬字\n",
            "out/義項.csv": "詞目id,解說\n1,家禽、鳥類。\n1,姓。\n",
        },
        [(reading, "雞", "家禽、鳥類。;姓。") for reading in ("ke", "kue", "kere")],
    ),
    "taigitv": (
        {
            "data/scrape-20260304T140059Z.json": json.dumps(
                [{"title": "趨冰", "pn": ["tshu-ping"], "zh": "滑冰、溜冰"}]
            )
        },
        [("tshu-ping", "趨冰", "滑冰;溜冰")],
    ),
    "moe": (
        {
            "uni/詞目總檔.csv": "主編碼,詞目,音讀\n1,雞,ke/kue\n2,無音,\n",
            "uni/又音.csv": "主編碼,又音\n1,kere\n",
        },
        [("ke", "雞", ""), ("kue", "雞", ""), ("kere", "雞", "")],
    ),
    "taihoa": (
        {
            "教育部建議用字/Taihoa.csv": (
                "台語羅馬字,台語羅馬字2,台語漢字,華語對譯,英文\nhi5,hu5,魚,;魚;魚類;,fish\n"
            )
        },
        [("hi5", "魚", "魚;魚類", "", "fish"), ("hu5", "魚", "魚;魚類", "", "fish")],
    ),
    "chhoetaigi": (
        {
            "ChhoeTaigiDatabase/ChhoeTaigi_iTaigiHoataiTuichiautian.csv": (
                "\ufeffKipUnicode,HanLoTaibunKip,HoaBun\nsuí,媠,美、漂亮\n錯,位,的\n"
            )
        },
        [("suí", "媠", "美;漂亮")],
    ),
    "ntusd": (
        {"data/正面詞無重複_9365詞.txt": "好看\r\n".encode("cp950")},
        [("", "", "好看", "positive")],
    ),
}


@pytest.mark.parametrize("name", PASSAGES)
def test_passages(pin, name):
    files, expected = PASSAGES[name]
    assert list(read_corpus(name, pin(name, files))) == [Passage(*row) for row in expected]


@pytest.mark.parametrize("name", ENTRIES)
def test_entries(pin, name):
    files, expected = ENTRIES[name]
    assert list(read_entries(name, pin(name, files))) == [Entry(*row) for row in expected]


@pytest.mark.parametrize("name", SENTENCES)
def test_other_languages_are_never_given_as_hokkien(pin, name):
    files, expected = SENTENCES[name]
    folder = pin(name, files)
    assert [one[:3] for one in read_sentences(name, folder)] == expected
    assert list(read_corpus(name, folder)) == [Passage("", "", text) for _, text, _ in expected]


def test_every_corpus_in_the_catalogue_has_a_tested_reader():
    assert set(load_catalogue()) == {"tgb", *PASSAGES, *ENTRIES, *SENTENCES}


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("POJ_CACHE_DIR", "~/cache")
    corpus = find_corpus("moe")
    (tmp_path / corpus.archive_name).touch()
    assert corpus.cache_path.is_relative_to(tmp_path / "cache")
    assert corpus.archive_in("~") == tmp_path / corpus.archive_name
