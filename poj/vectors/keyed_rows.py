"""Read the keys and rows of a word2vec or GloVe file, whatever its keys hold."""

from __future__ import annotations

import codecs
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from lzma import LZMAError
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.arrays import Floats
from poj.corpus.files import File
from poj.corpus.lines import BLOCK_BYTES, file_lines
from poj.errors import ModelError
from poj.vectors.compression import OPENERS

KeyedRows = Iterator[tuple[str, Floats]]

_HEADER = r"\s*(\d+)\s+(\d+)\s*"
_NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_SAMPLED_ROWS = 100
_BROKEN = "\ufffd"
_EXPORTS = {
    rb"\x80[\x02-\x05]": (
        "a pickle, as gensim's `save` writes, and opening one can run any code. Export it with "
        "gensim: `model.wv.save_word2vec_format('vectors.txt')`, without `.wv` for KeyedVectors"
    ),
    rb"\xba\x16\x4f\x2f": (
        "a fastText model. Give the .vec file beside it, or export one with gensim: "
        "`fasttext.load_facebook_vectors(path).save_word2vec_format('vectors.txt')`"
    ),
}


def read_keyed_rows(path: Path) -> tuple[list[str], Floats, int]:
    """Return the sound keys, their rows, and how many keys were blank, spaced or cut short."""
    try:
        with OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            rows = list(_rows(path, stream))
        sound = [(key, row) for key, row in rows if key.split() == [key] and _BROKEN not in key]
        if not sound:
            raise ValueError("it has no row with a word and its numbers")
    except ModelError:
        raise
    except (ValueError, EOFError, MemoryError, zlib.error, LZMAError) as error:
        raise ModelError(
            f"{path} is not a whole word2vec or GloVe file: {str(error)[:80].rstrip('.')}. "
            "From gensim, write one with `save_word2vec_format`."
        ) from error
    return [key for key, _ in sound], np.stack([row for _, row in sound]), len(rows) - len(sound)


def _rows(path: Path, stream: Any) -> KeyedRows:
    start = stream.read(BLOCK_BYTES)
    stream.seek(0)
    for signature, advice in _EXPORTS.items():
        if re.match(signature, start):
            raise ModelError(f"{path} is {advice}.")
    sample = start.decode("utf-8-sig", "replace")
    first, *others = sample.splitlines()[:_SAMPLED_ROWS] or [""]
    header = re.fullmatch(_HEADER, first)
    if header and not any(_count_numbers(line) >= int(header[2]) for line in others):
        stream.readline()
        return _binary_rows(stream.read(), int(header[1]), int(header[2]))
    # A few broken characters are keys that word2vec cut short. Many mean another encoding.
    broken, sound = sample.count(_BROKEN), len(re.findall(r"[^\0-\x7f\ufffd]", sample))
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or broken > max(sound, 2):
        return _text_rows(file_lines(File(path)))
    return _text_rows(line.decode("utf-8-sig", "replace") for line in stream)


def _count_numbers(line: str) -> int:
    """Count the numbers that end a line, after its first field."""
    fields = line.split()[1:]
    words = (place for place, one in enumerate(fields[::-1]) if not re.fullmatch(_NUMBER, one))
    return next(words, len(fields))


def _text_rows(lines: Iterable[str]) -> KeyedRows:
    filled = filter(str.strip, lines)
    head = list(islice(filled, _SAMPLED_ROWS))
    if header := re.fullmatch(_HEADER, "".join(head[:1])):
        size, head = int(header[2]), head[1:]
    else:
        size = max(sizes := Counter(map(_count_numbers, head)), key=sizes.__getitem__, default=0)
    count = 0
    for count, line in enumerate(chain(head, filled), 1):
        fields = line.split()
        # A blank key leaves a line that starts with a space. Any other short line was cut.
        if not size or len(fields) < size + (not line[0].isspace()):
            raise ValueError(f"row {count:,}, {fields[0][:20]!r}, has {len(fields) - 1} numbers")
        yield " ".join(fields[:-size]), np.array(fields[-size:], np.float32)
    if header and int(header[1]) != count:
        raise ValueError(f"it has {count} of the {header[1]} rows in its header")


def _binary_rows(data: bytes, count: int, size: int) -> KeyedRows:
    """Each row is a key, a space and the numbers, so a space in a key would shift all the rest."""
    more_of_the_key = re.compile(rb"[^\0-\x20]{0,100} ").match
    start = 0
    for number in range(count):
        end = data.find(b" ", start) + 1
        while True:
            if not end or end + 4 * size > len(data):
                raise ValueError(f"it has {number} of the {count} rows in its header")
            row = np.frombuffer(data, "<f4", size, end)
            if not (more := more_of_the_key(data, end)) or _is_plausible(row):
                break
            end = more.end()
        yield data[start:end].decode("utf-8", "replace").strip(" \r\n"), row
        start = end + 4 * size
    if data[start:].strip():
        raise ValueError(f"it goes on past the {count} rows in its header")


def _is_plausible(row: Floats) -> bool:
    """Bytes that are read out of step give absurdly large and small numbers."""
    with np.errstate(invalid="ignore"):
        sizes = np.abs(row[row != 0])
        return bool(((sizes > 1e-15) & (sizes < 1e6)).all())
