"""Write vectors for other tools: word2vec, GloVe and TensorBoard files, and tables."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from poj._utils.arrays import Floats
from poj._utils.storage import replacing
from poj.corpus.formats import can_be_plain_text
from poj.corpus.writing import table_format, write_table
from poj.errors import InputError
from poj.vectors.exchange import ExportFormat
from poj.vectors.exchange.word2vec_format import OPENERS, row_as_text, write_keyed_rows
from poj.vectors.vocabulary import Vocabulary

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
    if to is None and table_format(path):
        columns = ["word", "han", "count", *map(str, range(1, matrix.shape[1] + 1))]
        cells = zip(_labels(vocabulary), matrix, strict=True)
        write_table(columns, ([*label, *row.tolist()] for label, row in cells), path)
        return
    unpacked = path.with_suffix("") if path.suffix.lower() in OPENERS else path
    to = to or ("word2vec-binary" if unpacked.suffix.lower() == ".bin" else "word2vec")
    if to not in get_args(ExportFormat):
        raise InputError(f"`to` must be one of {get_args(ExportFormat)}, not {to!r}.")
    if to == "projector":
        _write_projector(vocabulary, matrix, path)
    elif can_be_plain_text(unpacked):
        write_keyed_rows(vocabulary, matrix, path, to)
    else:
        raise InputError(f"{path} is not a name for a {to} file. End it in .txt, .vec or .bin.")


def _labels(vocabulary: Vocabulary) -> Iterator[tuple[str, str, int]]:
    return zip(vocabulary.words, vocabulary.characters, vocabulary.counts.tolist(), strict=True)


def _write_projector(vocabulary: Vocabulary, matrix: Floats, folder: Path) -> None:
    if folder.exists() and not (
        folder.is_dir() and {one.name for one in folder.glob("[!.]*")} <= set(_PROJECTOR_FILES)
    ):
        raise InputError(f"{folder} exists and is not an earlier export. Choose a new folder.")
    labels = [f"{word}\t{han}\t{count}\n" for word, han, count in _labels(vocabulary)]
    matrix_file, labels_file, config_file = (folder / name for name in _PROJECTOR_FILES)
    with replacing(matrix_file) as numbers, replacing(labels_file) as metadata:
        with numbers.open("wb") as file:
            file.writelines(row_as_text(row, b"\t") for row in matrix)
        metadata.write_text("".join(["word\than\tcount\n", *labels]), encoding="utf-8")
    config_file.write_text(_PROJECTOR_CONFIG, encoding="utf-8")
