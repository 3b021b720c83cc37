"""The pairs that the sentence model learns from, kind by kind."""

from __future__ import annotations

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from poj._utils.privacy import without_private
from poj.corpus import read_corpus, read_entries, read_lines
from poj.corpus.public import read_rows
from scripts.sentences.articles import Article
from scripts.sentences.cedict import MOST_GLOSSES, Dictionary
from scripts.vectors.senses import listed_words

EVERYDAY = Path(__file__).with_name("everyday.csv")
_REVIEW_COUNT = 8000
_SPACE_BY_HAN = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


class Pair(NamedTuple):
    """Both sides are drawn to the mean of the teacher's vectors for the texts in `taught`."""

    left: str
    right: str
    taught: tuple[str, ...] = ()


Pairs = dict[str, list[Pair]]


def _translations(pairs: Iterable[tuple[str, str]]) -> list[Pair]:
    return [Pair(left, right, (right,)) for left, right in dict.fromkeys(pairs) if left and right]


def _alone(texts: Iterable[str]) -> list[Pair]:
    return _translations((text, text) for text in texts)


def _tidy(text: str) -> str:
    return " ".join(text.split())


def sentence_pairs(archives: Path | None, reviews: Path | None) -> Pairs:
    examples = enumerate(read_corpus("moe", archives))
    news = {
        _SPACE_BY_HAN.sub("", one.mandarin): one.roman for one in read_corpus("icorpus", archives)
    }
    lines = [(roman, mandarin) for mandarin, roman in news.items() if 8 <= len(mandarin) <= 40]
    old = list(_examples_of_1956(archives))
    with EVERYDAY.open(encoding="utf-8", newline="") as file:
        everyday = [(row["han"], row["english"]) for row in csv.DictReader(file)]
    remarks = [text for text in read_lines(reviews) if 8 <= len(text) <= 30] if reviews else []
    remarks = random.Random(0).sample(remarks, min(len(remarks), _REVIEW_COUNT))
    return {
        "examples": _translations(
            [(one.han if place % 2 else one.roman, one.mandarin) for place, one in examples]
            + [(roman, mandarin) for roman, _, mandarin in old]
        ),
        "news": _translations(lines[::2]),
        "english examples": _translations((roman, english) for roman, english, _ in old),
        "mandarin examples": [Pair(zh, english, (zh, english)) for _, english, zh in old],
        "everyday": _translations(everyday),
        "mandarin": _alone(one.mandarin for one in read_corpus("cc0-mandarin", archives)),
        "reviews": _alone(_tidy(without_private(text)) for text in remarks),
    }


def _examples_of_1956(archives: Path | None) -> Iterator[tuple[str, ...]]:
    for row in read_rows("chhoetaigi", "Giku.csv", archives):
        cells = [re.split(r"[/\\]", row[name]) for name in ("LekuPoj", "LekuEngbun", "LekuHoabun")]
        if len(set(map(len, cells))) == 1:
            yield from filter(all, (tuple(map(_tidy, one)) for one in zip(*cells, strict=True)))


def word_pairs(archives: Path | None) -> Pairs:
    entries = (
        entry
        for name in ("taihoa", "chhoetaigi", "taigitv")
        for entry in read_entries(name, archives)
    )
    glosses = [(entry.roman, gloss) for entry in entries for gloss in entry.gloss.split(";")]
    defined = list(read_entries("sutian", archives))
    glosses += [
        (entry.roman, word)
        for entry in defined
        for definition in entry.gloss.split(";")
        for word in listed_words(definition.split("。")[0])
    ]
    regional = read_rows("sutian", "/詞彙比較.csv", archives)
    basic = read_rows("chhoetaigi", "Giku.csv", archives)
    return {
        "glosses": _translations(glosses + [(row["羅馬字"], row["華語詞目"]) for row in regional]),
        "definitions": _translations(
            (entry.han if place % 2 else entry.roman, definition.split("。")[0])
            for place, entry in enumerate(defined)
            for definition in entry.gloss.split(";")
        ),
        "english glosses": _translations(
            (row[side], _tidy(row["EngBun"])) for row in basic for side in ("KipUnicode", "HoaBun")
        ),
    }


def english_pairs(pairs: Pairs) -> Pairs:
    """Bring in English through the Mandarin words that the other pairs use."""
    dictionary = Dictionary()
    counts = dictionary.counts(pair.right for own in pairs.values() for pair in own)
    glosses = {word: dictionary.glosses[word][:MOST_GLOSSES] for word in counts}
    direct = [Pair(word, one, (word, one)) for word, own in glosses.items() for one in own]
    english = [one for own in dictionary.glosses.values() for one in own]
    english += 2 * [pair.right for name in ("english examples", "everyday") for pair in pairs[name]]
    uses = Counter(re.findall("[a-z]+", " ".join(english).lower()))
    return {
        "cedict": direct,
        "through mandarin": _translations(
            (pair.left, one) for pair in pairs["glosses"] for one in glosses.get(pair.right, [])[:2]
        ),
        "english words": _alone(word for word, count in uses.items() if count > 1),
        "simplified": _translations(
            (dictionary.simplified[word], word)
            for word, count in counts.items()
            if count > 2 and dictionary.simplified[word] != word
        ),
    }


def article_pairs(articles: list[Article]) -> Pairs:
    """A title finds its text, and a stretch of text the next. The teacher cannot read these.

    Old texts are a kind of their own, or else their age alone would pair them.
    """
    uses = Counter(article.title for article in articles)
    pairs: Pairs = defaultdict(list)
    for article in articles:
        age, size = "old " * article.is_old, article.passage_length
        text = without_private(article.text)
        if uses[article.title] < 4:
            pairs[f"{age}titles"].append(Pair(article.title, text[: 5 * size // 3]))
        for middle in range(size, min(len(text), 4 * size), 2 * size):
            halves = text[middle - size : middle], text[middle : middle + size]
            pairs[f"{age}stretches"].append(Pair(*halves))
    return pairs
