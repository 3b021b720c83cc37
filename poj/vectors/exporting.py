"""Write vectors for other tools: word2vec, GloVe and TensorBoard files, and tables."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args

from poj._utils.arrays import Floats
from poj._utils.storage import replacing
from poj.errors import InputError
from poj.vectors.compression import OPENERS
from poj.vectors.vocabulary import Vocabulary

ExportFormat = Literal["word2vec", "word2vec-binary", "glove", "projector"]

_PROJECTOR_CONFIG = """embeddings {
  tensor_name: "poj"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}
"""
_PROJECTOR_FILES = ("vectors.tsv", "metadata.tsv", "projector_config.pbtxt")


def export_vectors(
    vocabulary: Vocabulary, matrix: Floats, path: Path, to: ExportFormat | None
) -> None:
    from poj.corpus.formats import can_be_plain_text, format_suffix
    from poj.corpus.writing import table_format, write_table

    if to is None and table_format(path):
        columns = ["word", "han", "count", *map(str, range(1, matrix.shape[1] + 1))]
        cells = zip(_labels(vocabulary), matrix, strict=True)
        write_table(columns, ([*label, *row.tolist()] for label, row in cells), path)
        return
    to = to or ("word2vec-binary" if format_suffix(path) == ".bin" else "word2vec")
    if to not in get_args(ExportFormat):
        raise InputError(f"`to` must be one of {get_args(ExportFormat)}, not {to!r}.")
    if to == "projector":
        _write_projector(vocabulary, matrix, path)
    elif can_be_plain_text(path) or path.suffix in OPENERS:
        _write_keyed_rows(vocabulary, matrix, path, to)
    else:
        raise InputError(f"{path} is not a name for a {to} file. End it in .txt, .vec or .bin.")


def _labels(vocabulary: Vocabulary) -> Iterator[tuple[str, str, int]]:
    return zip(vocabulary.words, vocabulary.characters, vocabulary.counts.tolist(), strict=True)


def _write_keyed_rows(vocabulary: Vocabulary, matrix: Floats, path: Path, to: str) -> None:
    """The commonest words come first, as readers of these files expect."""
    words = vocabulary.words
    if spaced := next((word for word in words if " " in word), None):
        raise InputError(f"{spaced!r} has a space, which {to} files cannot hold. Use a hyphen.")
    numbers = _as_bytes if to == "word2vec-binary" else _as_text
    with replacing(path) as staged, OPENERS.get(path.suffix.lower(), open)(staged, "wb") as file:
        if to != "glove":
            file.write(b"%d %d\n" % matrix.shape)
        for row in vocabulary.commonest_rows:
            file.write(b"%s %s" % (words[row].encode(), numbers(matrix[row])))


def _as_bytes(row: Floats) -> bytes:
    return row.astype("<f4", copy=False).tobytes()


def _as_text(row: Floats, gap: bytes = b" ") -> bytes:
    """Nine digits give back every float32 exactly."""
    return gap.join([b"%.9g"] * len(row)) % tuple(row.tolist()) + b"\n"


def _write_projector(vocabulary: Vocabulary, matrix: Floats, folder: Path) -> None:
    if folder.exists() and not (
        folder.is_dir() and {one.name for one in folder.glob("[!.]*")} <= set(_PROJECTOR_FILES)
    ):
        raise InputError(f"{folder} exists and is not an earlier export. Choose a new folder.")
    labels = [f"{word}\t{han}\t{count}\n" for word, han, count in _labels(vocabulary)]
    matrix_file, labels_file, config_file = (folder / name for name in _PROJECTOR_FILES)
    with replacing(matrix_file) as numbers, replacing(labels_file) as metadata:
        with numbers.open("wb") as file:
            file.writelines(_as_text(row, b"\t") for row in matrix)
        metadata.write_text("".join(["word\than\tcount\n", *labels]), encoding="utf-8")
    config_file.write_text(_PROJECTOR_CONFIG, encoding="utf-8")
