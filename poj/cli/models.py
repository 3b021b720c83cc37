"""Commands that set two models of word vectors beside each other."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from poj.cli import options
from poj.cli.output import Inputs, Output, refuse_overwriting
from poj.cli.readings import To, with_readings
from poj.errors import InputError, UnknownWordError
from poj.orthography.systems import System

if TYPE_CHECKING:
    from poj.corpus import Source
    from poj.vectors import Vectors

app = typer.Typer()

Models = Annotated[
    list[Path] | None,
    typer.Option("--model", help='A saved model, or "shipped". Give two to compare them.'),
]


def load_models(paths: Sequence[Path] | None, words: Sequence[str] = ()) -> dict[str, Vectors]:
    """Open each model under its shortest clear name. If there are several, all need the `words`."""
    from poj.vectors import load_vectors

    if not paths:
        return {"shipped": load_vectors()}
    if len(set(paths)) < len(paths):
        raise InputError("The same --model is given twice. Give two different ones.")
    names = [path.name for path in paths]
    if len(set(names) - {""}) < len(paths):
        names = list(map(str, paths))
    models = {
        name: load_vectors(None if path == Path("shipped") and not path.exists() else path)
        for name, path in zip(names, paths, strict=True)
    }
    for name, vectors in models.items() if len(models) > 1 else ():
        try:
            list(map(vectors.find, words))
        except UnknownWordError as error:
            raise InputError(f"In {name}, {error}") from error
    return models


def model_targets(
    output: Path, source: Source, by: str | None, bin: int | None, inputs: Inputs
) -> dict[Path, Iterable[str]]:
    """Pair each model's folder with its texts: `output`, or a subfolder for each group."""
    from poj._utils.storage import check_model_target, is_model
    from poj.corpus import read_groups

    targets: dict[Path, Iterable[str]] = {output: source}
    if by or bin:
        if is_model(output.expanduser()) or output.expanduser().is_file():
            raise InputError(f"With --by, -o is a folder of models, and {output} is not one.")
        groups = read_groups(source, by, bin=bin)
        names = {re.sub(r"[^\w\u0300-\u036f-]", "_", name): texts for name, texts in groups.items()}
        if len(set(map(str.casefold, names))) < len(groups):
            raise InputError("Two groups would share one folder's name. Rename one of them.")
        targets = {output / name: texts for name, texts in names.items()}
    for folder in targets:
        check_model_target(folder)
        refuse_overwriting(folder, inputs)
    return targets


def write_neighbors_beside(
    models: Mapping[str, Vectors], word: str, k: int, to: System, out: Output
) -> None:
    columns = [column for name in models for column in (name, f"{name} han", f"{name} score")]
    lists = [
        [
            (one.word, one.han, one.score)
            for one in with_readings(vectors.neighbors(word, k), to, vectors.tokenizer.joiner)
        ]
        for vectors in models.values()
    ]
    ranks = zip_longest(*lists, fillvalue=(None, None, None))
    out.table(columns, ([cell for cells in rank for cell in cells] for rank in ranks))


@app.command()
def changes(
    models: Models = None,
    top: options.Top = 20,
    min_count: Annotated[int, typer.Option(min=0, help="Skip words rarer in either.")] = 20,
    to: To = "tailo",
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """List the words whose use differs most between two models."""
    from poj.vectors import Change, changed_words

    if len(models or ()) != 2:
        raise InputError("Give --model twice: the two models to compare.")
    out = Output(output, models or (), json=as_json)
    first, second = load_models(models).values()
    found = changed_words(first, second, top=top, min_count=min_count)
    out.records(Change, with_readings(found, to, first.tokenizer.joiner))
