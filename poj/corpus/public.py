"""One small reader for each public corpus."""

from __future__ import annotations

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from poj.corpus.archives import read_members
from poj.corpus.catalogue import find_corpus
from poj.corpus.other_languages import SENTENCE_READERS, Sentence
from poj.errors import InputError

Files = Mapping[str, bytes]

# Patterns stay strings, for `re` to compile on first use instead of at import.
_HAN = "[\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
# Control codes, zero-width marks and the private glyphs of the Symbol and Wingdings fonts.
_DEBRIS = "[\0-\x08\x0e-\x1b\x7f-\x9f\u200b\ufeff\uf020-\uf0ff]"


class Passage(NamedTuple):
    """A line of a corpus. A field is empty where the source lacks it; `han` includes Hàn-lô.

    `roman` and `han` only ever hold Hokkien. A corpus in any other language fills `mandarin`.
    """

    roman: str
    han: str
    mandarin: str = ""


class Entry(NamedTuple):
    """One reading of a word. `gloss` is Mandarin, with `;` between senses.

    `polarity` is "positive" or "negative" in NTUSD and empty elsewhere. `english` holds the
    English gloss and examples, where a dictionary has them.
    """

    roman: str
    han: str
    gloss: str
    polarity: str = ""
    english: str = ""


def read_corpus(name: str, archives: Path | None = None) -> Iterator[Passage]:
    """Return the lines of the fetched corpus `name`, or of its archive in the folder `archives`.

    A dictionary with no example sentences gives one passage for each entry.
    """
    files = read_files(name, archives)
    if name in _PASSAGE_READERS:
        found = _PASSAGE_READERS[name](files)
    elif name in SENTENCE_READERS:
        found = (Passage("", "", sentence.text) for sentence in SENTENCE_READERS[name](files))
    else:
        found = (Passage(*entry[:3]) for entry in _ENTRY_READERS[name](files))
    return filter(any, (Passage(*map(_clean, passage)) for passage in found))


def corpus_texts(name: str, text_column: str | None) -> Iterable[str]:
    """Return one side of a corpus, or by default the first that each passage has."""
    passages = read_corpus(name)
    if text_column is None:
        return (roman or han or mandarin for roman, han, mandarin in passages)
    if text_column not in Passage._fields:
        choices = ", ".join(Passage._fields)
        raise InputError(f"{name} has no column {text_column!r}. Choose from {choices}.")
    return filter(None, (getattr(passage, text_column) for passage in passages))


def read_entries(name: str, archives: Path | None = None) -> Iterator[Entry]:
    """Return the entries of a dictionary, a word's main reading before its alternatives.

    `name` and `archives` are as for `read_corpus`.
    """
    if name not in _ENTRY_READERS:
        raise InputError(f"{name!r} is not a dictionary. Choose from {', '.join(_ENTRY_READERS)}.")
    return (
        Entry(*map(_clean, entry)) for entry in _ENTRY_READERS[name](read_files(name, archives))
    )


def read_sentences(name: str, archives: Path | None = None) -> Iterator[Sentence]:
    """Return the lines of a corpus that is neither Hokkien nor Mandarin, with their language."""
    return (
        Sentence(*map(_clean, one)) for one in SENTENCE_READERS[name](read_files(name, archives))
    )


def read_rows(name: str, file: str, archives: Path | None = None) -> list[dict[str, str]]:
    """Return the rows of the corpus's CSV file whose name ends in `file`."""
    return list(_records(read_files(name, archives), file))


def read_files(name: str, archives: Path | None) -> Files:
    """Return the bytes of each of the corpus's files, by name."""
    corpus = find_corpus(name)
    archive = corpus.archive_in(archives) if archives else corpus.cache_path
    if not archive.is_file():
        raise InputError(f"The corpus {name} has not been fetched. Run `poj corpora fetch {name}`.")
    return read_members(corpus, archive, str(archive))


def _clean(text: str) -> str:
    return " ".join(re.sub(_DEBRIS, "", text).split())


def _file(files: Files, ending: str) -> bytes:
    return next(data for name, data in files.items() if name.endswith(ending))


def _lines(data: bytes, encoding: str = "utf-8") -> list[str]:
    return [line.decode(encoding) for line in data.splitlines()]


def _gzipped_lines(files: Files) -> list[str]:
    import gzip

    return _lines(gzip.decompress(_file(files, ".gz")))


def _records(files: Files, ending: str) -> Iterable[dict[str, str]]:
    return csv.DictReader(io.StringIO(_file(files, ending).decode("utf-8-sig"), newline=""))


def _ungian_2005(files: Files) -> Iterator[Passage]:
    for name, data in files.items():
        for line in _lines(data):
            yield Passage(line, "") if "/POJ/" in name else Passage("", line)


def _ungian_2009(files: Files) -> Iterator[Passage]:
    for data in files.values():
        for text in json.loads(data)["資料"]:
            for han, roman in text["段"]:
                yield Passage(roman, han)


def _nmtl(files: Files) -> Iterator[Passage]:
    for data in files.values():
        # One file has bad bytes, and ten repeat or omit a tag: only the closing tags are sure.
        text = data.decode("cp950", errors="ignore")
        sides = re.split("</[CH]L>", text)[:2]
        roman, han = (
            [line for line in re.split(r"(?i)<BR>|<[CH]L>|[\r\n]", side) if line.strip()]
            for side in sides
        )
        if len(roman) == len(han):
            yield from map(Passage, roman, han)
        else:
            yield from (Passage(line, "") for line in roman)
            yield from (Passage("", line) for line in han)


def _icorpus(files: Files) -> Iterator[Passage]:
    names = ("自動標人工改音標.txt", "自動標人工改漢字.txt", "斷詞華語.txt")
    return map(Passage, *(_lines(_file(files, name)) for name in names))


def _moe_examples(files: Files) -> Iterator[Passage]:
    for row in _records(files, "例句.csv"):
        yield Passage(row["例句標音"], row["例句"], row["華語翻譯"])


def _hanlo(files: Files) -> Iterator[Passage]:
    """Split words written as `電-影｜tiān-iánn`. A few have one form only."""
    for line in _gzipped_lines(files):
        without_sense_number = re.sub(r"^\s*\(｜\( \d+｜\d+ \)｜\)", "", line)
        words = [word.split("｜") for word in without_sense_number.split()]
        roman = " ".join(word[-1] for word in words)
        han = re.sub(f"(?<={_HAN})-+|-+(?={_HAN})", "", " ".join(word[0] for word in words))
        unread = any(len(word) == 1 and re.search(_HAN, word[0]) for word in words)
        yield Passage("" if unread else roman, han)


def _tgb(files: Files) -> Iterator[Passage]:
    return (Passage("", line) for line in _gzipped_lines(files))


def _loh(files: Files) -> Iterator[Passage]:
    """A line for each paragraph, titles and writers' names among them."""
    from xml.etree.ElementTree import fromstring
    from zipfile import ZipFile

    for data in files.values():
        with ZipFile(io.BytesIO(data)) as document:
            body = fromstring(document.read("word/document.xml"))
        for paragraph in body.iterfind(".//{*}p"):
            yield Passage("", "".join(run.text or "" for run in paragraph.iterfind(".//{*}t")))


def _cc0_mandarin(files: Files) -> Iterator[Passage]:
    return (Passage("", "", line) for data in files.values() for line in _lines(data))


def _entries(
    readings: Iterable[str], han: str, gloss: str = "", english: str = ""
) -> Iterator[Entry]:
    senses = ";".join(filter(None, map(str.strip, re.split("[;、]", gloss))))
    alternatives = (one.strip() for cell in readings for one in re.split("[/、；]", cell))
    # A few rows have their cells shifted.
    romans = [one for one in dict.fromkeys(alternatives) if one and not re.search(_HAN, one)]
    return (Entry(roman, han, senses, english=english) for roman in romans)


def _moe_headwords(files: Files) -> Iterator[Entry]:
    others: dict[str, list[str]] = {}
    for row in _records(files, "又音.csv"):
        others.setdefault(row["主編碼"], []).append(row["又音"])
    for row in _records(files, "詞目總檔.csv"):
        yield from _entries([row["音讀"], *others.get(row["主編碼"], [])], row["詞目"])


def _sutian(files: Files) -> Iterator[Entry]:
    """The glosses are whole definitions. Notes such as 【白】 say what kind a reading is."""
    others, definitions = defaultdict(list), defaultdict(list)
    for name in ("/又唸作.csv", "/俗唸作.csv"):
        for row in _records(files, name):
            others[row["詞目id"]].append(row["羅馬字"])
    for row in _records(files, "/義項.csv"):
        definitions[row["詞目id"]].append(row["解說"].replace(";", "；"))
    for row in _records(files, "/詞目.csv"):
        han, *readings = map(without_notes, [row["漢字"], row["羅馬字"], *others[row["詞目id"]]])
        gloss = ";".join(filter(None, definitions[row["詞目id"]]))
        yield from (entry._replace(gloss=gloss) for entry in _entries(readings, han))


def without_notes(cell: str) -> str:
    return re.sub("【[^】]*】", "", cell)


def _taigitv(files: Files) -> Iterator[Entry]:
    for word in json.loads(_file(files, ".json")):
        yield from _entries(word["pn"], word["title"], word["zh"])


def _taihoa(files: Files) -> Iterator[Entry]:
    for row in _records(files, "Taihoa.csv"):
        readings = [*row["台語羅馬字"].split(","), row["台語羅馬字2"]]
        yield from _entries(readings, row["台語漢字"], row["華語對譯"], row["英文"])


def _chhoetaigi(files: Files) -> Iterator[Entry]:
    for name in files:
        for row in _records(files, name):
            readings = [row["KipUnicode"], row.get("KipUnicodeOthers", "")]
            english = f"{row.get('EngBun', '')} {row.get('LekuEngbun', '')}"
            yield from _entries(readings, row.get("HanLoTaibunKip", ""), row["HoaBun"], english)


def _ntusd(files: Files) -> Iterator[Entry]:
    for name, data in files.items():
        polarity = "positive" if "正面" in name else "negative"
        yield from (Entry("", "", word, polarity) for word in _lines(data, "cp950") if word.strip())


_PASSAGE_READERS: dict[str, Callable[[Files], Iterator[Passage]]] = {
    "ungian-2005": _ungian_2005,
    "ungian-2009": _ungian_2009,
    "nmtl": _nmtl,
    "icorpus": _icorpus,
    "moe": _moe_examples,
    "hanlo": _hanlo,
    "tgb": _tgb,
    "loh": _loh,
    "cc0-mandarin": _cc0_mandarin,
}
_ENTRY_READERS: dict[str, Callable[[Files], Iterator[Entry]]] = {
    "moe": _moe_headwords,
    "sutian": _sutian,
    "taigitv": _taigitv,
    "taihoa": _taihoa,
    "chhoetaigi": _chhoetaigi,
    "ntusd": _ntusd,
}
