"""`poj evaluate`, for either kind of model."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from poj.cli import options
from poj.cli.classifier import Slang, evaluate_classifier
from poj.cli.vectors import evaluate_vectors

app = typer.Typer()


@app.command()
def evaluate(
    file: Annotated[str, typer.Argument(help="Labelled texts, or words with their synonyms.")],
    model: options.Model = None,
    synonyms: Annotated[
        bool, typer.Option("--synonyms", help="FILE lists synonyms, whatever its header says.")
    ] = False,
    words: Slang = None,
    as_json: options.Json = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    label_column: options.LabelColumn = None,
) -> None:
    """Score a classifier on labelled texts, or vectors on a file of synonyms."""
    if (
        synonyms
        or _holds_only_vectors(model)
        or _names_synonyms(Path(file).expanduser(), encoding, sheet)
    ):
        evaluate_vectors(file, model, as_json, encoding, sheet)
    else:
        source = options.source([file], encoding, text_column, sheet, label_column=label_column)
        evaluate_classifier(source, model, as_json, words)


def _holds_only_vectors(model: Path | None) -> bool:
    from poj._utils.storage import read_manifest

    return model is not None and (model.is_file() or read_manifest(model)["kind"] != "classifier")


def _names_synonyms(file: Path, encoding: str | None, sheet: str | None) -> bool:
    from poj.corpus.files import File
    from poj.corpus.word_lists import SYNONYM_NAMES, has_column

    return file.is_file() and has_column(File(file, encoding, sheet), SYNONYM_NAMES)
