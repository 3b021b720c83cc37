"""Read and write word2vec and GloVe files. Unlike gensim's reader, this one survives odd keys."""

from __future__ import annotations

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.arrays import Floats
from poj._utils.storage import replacing
from poj.corpus.files import File
from poj.corpus.lines import BLOCK_BYTES, file_lines
from poj.errors import InputError, ModelError
from poj.vectors.vocabulary import Vocabulary

KeyedRows = Iterator[tuple[str, Floats]]

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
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


def write_keyed_rows(vocabulary: Vocabulary, matrix: Floats, path: Path, to: str) -> None:
    """The commonest words come first, as readers of these files expect."""
    words = vocabulary.words
    if spaced := next((word for word in words if " " in word), None):
        raise InputError(f"{spaced!r} has a space, which {to} files cannot hold. Use a hyphen.")
    numbers = _row_as_bytes if to == "word2vec-binary" else row_as_text
    with replacing(path) as staged, OPENERS.get(path.suffix.lower(), open)(staged, "wb") as file:
        if to != "glove":
            file.write(b"%d %d\n" % matrix.shape)
        for row in vocabulary.commonest_rows:
            file.write(b"%s %s" % (words[row].encode(), numbers(matrix[row])))


def _row_as_bytes(row: Floats) -> bytes:
    return row.astype("<f4", copy=False).tobytes()


def row_as_text(row: Floats, gap: bytes = b" ") -> bytes:
    """Nine digits give back every float32 exactly."""
    return gap.join([b"%.9g"] * len(row)) % tuple(row.tolist()) + b"\n"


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
    except (ValueError, EOFError, MemoryError, zlib.error, lzma.LZMAError) as error:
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
