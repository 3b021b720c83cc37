import hashlib
import re
import subprocess
import sys
import unicodedata

import poj
from poj.reader import SHIPPED_READER
from poj.reader.analysis import CLAUSE, NO_BREAK, PAUSE

# The tokens of the bundled test reviews in three spellings, for the reader with this id.
SNAPSHOT = {"65e05e2c80dc": "e086ddf1d1c4"}


def digest(pieces):
    return hashlib.sha256(b"".join(pieces)).hexdigest()[:12]


def test_the_id_names_the_files():
    files = sorted(SHIPPED_READER.glob("*.npz"))
    assert poj.Tokenizer().reader_id == digest(file.read_bytes() for file in files)


def test_one_reader_always_gives_the_same_tokens():
    reviews = poj.load_reviews("test")
    texts = [review.han for review in reviews]
    texts += [poj.convert(review.tailo, "poj-number") for review in reviews]
    texts += [re.sub("[\u0300-\u030d]", "", unicodedata.normalize("NFD", r.tailo)) for r in reviews]
    tokenizer = poj.Tokenizer()
    assert {
        tokenizer.reader_id: digest(map(str.encode, tokenizer.normalize_all(texts)))
    } == SNAPSHOT


def test_the_reader_does_not_depend_on_the_order_of_the_tables():
    code = (
        "from poj.orthography import tables as t; t.FINALS = dict(reversed(t.FINALS.items()))\n"
        "import poj; print(ascii(poj.tokenize('\\u96fb\\u5f71 tsin ho-khuann')))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == ascii(["tiān-iánn", "tsin", "hó-khuànn"])


def test_one_analysis_gives_tokens_offsets_and_breaks():
    tokenizer = poj.Tokenizer()
    analysis = tokenizer.analyze(["Hó--ah, 電影「真」", "", " bô 3.5"])
    words = tokenizer.words_of(analysis)
    assert words.norms == ["hó", "ah", "tiān-iánn", "tsin", "bô", "3.5"]
    assert words.bounds.tolist() == [0, 4, 4, 6]
    breaks = [CLAUSE, NO_BREAK, CLAUSE, PAUSE, CLAUSE, NO_BREAK]
    assert analysis.breaks[words.firsts].tolist() == breaks
    spans = zip(analysis.units.starts[words.firsts], analysis.ends[words.lasts], strict=True)
    assert [analysis.text[a:b] for a, b in spans] == ["Hó", "ah", "電影", "真", "bô", "3.5"]
