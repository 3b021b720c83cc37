"""Train the model that finds personal names, on the news's names and on shuffled ones."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from poj.reader import units as unit
from poj.reader.learned.archive import text_array
from poj.reader.learned.names import GAP_CLASSES, SPAN, TITLES, name_features
from poj.reader.learned.segmenter import Segmenter
from poj.reader.units import Array, points_of
from scripts.reader.data import Sources
from scripts.reader.lines import Line, Text, is_han, is_syllable
from scripts.reader.variants import mandarin_entries

# The usual surnames. Most of the Ministry's 2,000 are far likelier to be plain words.
_SURNAMES = (
    "陳林黃張李王吳劉蔡楊許鄭謝洪郭邱曾廖賴徐周葉蘇莊呂江何蕭羅高潘簡朱鍾游彭詹胡施沈余盧梁趙顏柯翁魏孫戴"
    "范方宋鄧杜傅侯曹薛丁卓阮馬董溫唐藍石蔣古紀姚連馮歐程湯田康姜白汪鄒尤巫鐘黎涂龔嚴韓袁金童陸夏柳邵錢伍"
    "倪于譚駱熊任甘秦顧毛章史官萬俞雷粘饒闕凌崔尹孔辛武辜陶易段龍韋葛池孟褚殷麥賀賈莫管關包丘梅華利裴樊房"
)
_NOT_NAME_ENDS = "縣市鄉鎮村里路街局部會院廟宮寺館站橋溪山湖港島區節人的仔者黨隊廠場府家姓"
_CAUTION = 1.0  # in nats: a missed name costs less than a word cut in two
_SHUFFLED_COPIES = 2
_FEWEST_NAMES = 2


def _first_readings(lines: list[Line]) -> dict[str, str]:
    return {line.written: line.read for line in reversed(lines)}


class _Names:
    """The news writes a whole name as one word, and has no capitals to tell it by."""

    def __init__(self, sources: Sources) -> None:
        self.surnames = _first_readings(sources.ministry.surnames)
        self._read_as = {(line.written, line.read) for line in sources.ministry.surnames}
        self._words = {line.written for line in chain(*sources.dictionaries.values())}
        entries = mandarin_entries()
        self._words |= {one["traditional"] for one in entries if one["pinyin"].islower()}
        # A dictionary gives a person's name two capitals, and a place's one.
        self._people = {
            one["traditional"]
            for one in entries
            if [part.istitle() for part in one["pinyin"].split()] == [True, True, False]
        }
        self._words |= {one["traditional"] for one in entries if len(one["traditional"]) > 2}

    def is_name(self, written: str, read: str) -> bool:
        if (
            written[1:] in TITLES
            or len(written) != 3
            or written[0] not in _SURNAMES
            or not all(map(is_han, written))
        ):
            return False
        is_plain = (
            written in self._words or written[:2] in self._words or written[2] in _NOT_NAME_ENDS
        )
        return (written[0], read[0]) in self._read_as and (written in self._people or not is_plain)

    def marked(self, line: Line) -> Line:
        """Put a 1 in `joins` where a name starts, and a 2 where one may."""
        words, marks = line.words(), []
        for (written, read), (after, _) in zip(words, [*words[1:], ("", "")], strict=True):
            if self.is_name(written, read) or (
                written in _SURNAMES and len(after) == 2 and after not in self._words
                and self.is_name(written + after, read)
            ):  # fmt: skip
                mark = "1"
            else:
                is_new = written not in self._words and written[1:] not in TITLES
                mark = "2" if len(written) > 2 and is_new else "0"
            marks.append(mark.ljust(len(written), "0"))
        return line._replace(joins="".join(marks))


def _starts(line: Line) -> list[int]:
    return [index for index, mark in enumerate(line.joins) if mark == "1"]


def _shuffled(lines: list[Line], names: list[str]) -> Iterator[Line]:
    """The segmenter has learned the real names, so new ones are made of their characters."""
    rng = random.Random(0)
    for line in filter(_starts, lines * _SHUFFLED_COPIES):
        written = list(line.written)
        for start in _starts(line):
            written[start : start + 3] = (rng.choice(names)[index] for index in range(3))
            if rng.random() < 0.15:
                written[start] = rng.choice(_SURNAMES)
        yield line._replace(written="".join(written))


def _fitted(text: Text, segmenter: Segmenter, surnames: Array) -> list[Array]:
    """Return the weights by symbol and by gap. Doubtful names, marked as neutral, are left out."""
    symbols, in_han = segmenter.alphabet(text.written), unit.KINDS[text.written] == unit.HAN
    possible = (surnames[symbols] > 0) & np.roll(in_han, -1) & np.roll(in_han, -2) & ~text.neutral
    spans, size = possible.nonzero()[0] + SPAN, len(surnames) * len(SPAN)
    by_symbol, by_gap = name_features(symbols[spans], segmenter.scores(text.written)[spans])
    columns = np.vstack([by_symbol, by_gap + size]).T
    layout = np.ones(columns.size), columns.ravel(), np.arange(len(columns) + 1) * columns.shape[1]
    features = sparse.csr_matrix(layout, (len(columns), size + GAP_CLASSES * (len(SPAN) - 1)))
    model = LogisticRegression(max_iter=500).fit(features, text.links[possible])
    weights = np.split(model.coef_[0].astype(np.float16).astype(np.float32), [size])
    weights[1][:GAP_CLASSES] += model.intercept_[0] - _CAUTION
    return weights


def train_names(sources: Sources, segmenter: Segmenter) -> dict[str, Array]:
    found = _Names(sources)
    lines = list(map(found.marked, chain(sources.older["icorpus"], *sources.modern.values())))
    names = sorted({
        (line.written[start : start + 3], line.read[start : start + 3])
        for line in lines for start in _starts(line)
    })  # fmt: skip
    listed = {line.written for line in sources.dictionaries["ministry"] if len(line.written) > 2}
    titled = {surname + title for surname in _SURNAMES[:60] for title in TITLES}
    others = [Line(written, written, "0" * len(written)) for written in sorted(listed | titled)]
    real = lines + [Line(written, read, "100") for written, read in names]
    text = Text.of([real + others, list(_shuffled(real, [name for name, _ in names]))], len(SPAN))
    size = len(segmenter.alphabet)
    surnames = _by_symbol({one: found.surnames[one] for one in _SURNAMES}, segmenter, size)
    by_symbol, by_gap = _fitted(text, segmenter, surnames)
    whole = (line.written for line in sources.dictionaries["ministry"] if line.joins[:3] == "011")
    words = sorted({written[:3] for written in whole if written[0] in _SURNAMES})
    doubles = [(written, read) for written, read in found.surnames.items() if len(written) == 2]
    return {
        "surnames": surnames,
        "given": _by_symbol(_given_readings(sources, names), segmenter, size),
        "by_symbol": by_symbol,
        "by_gap": by_gap,
        "usual": points_of(_SURNAMES),
        "listed": text_array(f"{one.written} {one.read}" for one in _likeliest_first(sources)),
        "given_characters": text_array(_given_characters(names)),
        "words": segmenter.alphabet(points_of("".join(words))).reshape(-1, 3),
        "double_surnames": np.array(
            [
                [*segmenter.alphabet(points_of(written)), *points_of(read)]
                for written, read in doubles
            ],
            np.uint32,
        ),
    }


def _likeliest_first(sources: Sources) -> list[Line]:
    """The usual surnames in their order, then the rest by how common their characters are."""
    uses = Counter("".join(line.written for line in sources.older["icorpus"]))

    def rank(line: Line) -> tuple[int, int]:
        is_usual = len(line.written) == 1 and line.written in _SURNAMES
        return (0, _SURNAMES.index(line.written)) if is_usual else (1, -uses[line.written])

    return sorted(sources.ministry.surnames, key=rank)


def _given_characters(names: list[tuple[str, str]]) -> Iterator[str]:
    """Yield each sound with the characters that several names have for it, commonest first."""
    uses = Counter(pair for name in names for pair in list(zip(*name, strict=True))[1:])
    characters: dict[str, str] = defaultdict(str)
    for (written, read), count in uses.most_common():
        if count >= _FEWEST_NAMES and is_syllable(read):
            characters[read] += written
    return (read + written for read, written in sorted(characters.items()))


def _given_readings(sources: Sources, names: list[tuple[str, str]]) -> dict[str, str]:
    """The Ministry's first suggestion, unless real names clearly prefer another."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for written, read in _first_readings(sources.ministry.given_names).items():
        uses[written][read] = 2
    for name in names:
        for written, read in list(zip(*name, strict=True))[1:]:
            uses[written][read] += 1
    return {written: found.most_common(1)[0][0] for written, found in uses.items()}


def _by_symbol(readings: dict[str, str], segmenter: Segmenter, size: int) -> Array:
    table = np.zeros(size, np.uint32)
    pairs = [pair for pair in reversed(readings.items()) if len(pair[0]) == 1]
    written, read = (points_of("".join(side)) for side in zip(*pairs, strict=True))
    table[segmenter.alphabet(written)] = read
    table[0] = 0
    return table
