"""`poj evaluate`, for either kind of model."""

from pathlib import Path
from typing import Annotated

import typer

from poj.cli import options
from poj.cli.classifier import Slang, evaluate_classifier
from poj.cli.vectors import evaluate_vectors


def evaluate(
    reading: options.LabelledReading,
    file: Annotated[str, typer.Argument(help="Labelled texts, or words with their synonyms.")],
    model: options.Model = None,
    synonyms: Annotated[
        bool, typer.Option("--synonyms", help="FILE lists synonyms, whatever its header says.")
    ] = False,
    words: Slang = None,
    as_json: options.Json = False,
) -> None:
    """Score a classifier on labelled texts, or vectors on a file of synonyms."""
    if synonyms or _holds_only_vectors(model) or _names_synonyms(Path(file).expanduser(), reading):
        evaluate_vectors(file, model, as_json, reading.encoding, reading.sheet)
    else:
        evaluate_classifier(reading.source([file]), model, as_json, words)


def _holds_only_vectors(model: Path | None) -> bool:
    from poj._utils.storage import read_manifest

    return model is not None and (model.is_file() or read_manifest(model)["kind"] != "classifier")


def _names_synonyms(file: Path, reading: options.Reading) -> bool:
    from poj.corpus.files import File
    from poj.corpus.word_lists import SYNONYM_NAMES, has_column

    return file.is_file() and has_column(File(file, reading.encoding, reading.sheet), SYNONYM_NAMES)
