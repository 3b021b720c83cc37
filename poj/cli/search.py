"""Commands that embed, index, search, de-duplicate and group texts."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from poj.cli import options
from poj.cli.output import Output, refuse_overwriting
from poj.errors import InputError

if TYPE_CHECKING:
    from poj.corpus import Source, Table
    from poj.search import Index
    from poj.search.collection import Collection

app = typer.Typer()
train_app = typer.Typer()

Searched = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[INDEX | FILE...]",
        help="A saved index, or files, folders or corpora. Default: standard input.",
    ),
]
SentenceModelFolder = Annotated[
    Path | None, typer.Option(help="A saved sentence model. Default: the shipped one.")
]
WholeFiles = Annotated[
    bool, typer.Option("--whole-files", help="Take each file as one text, and not each line.")
]


class _Texts:
    """What a command was pointed at: a saved index, or texts that are yet to be indexed."""

    def __init__(
        self, sources: list[str] | None, model: Path | None, whole_files: bool, *reading: str | None
    ) -> None:
        from poj._utils.storage import is_model

        folders = [Path(one).expanduser() for one in sources or ()]
        saved = [folder for folder in folders if is_model(folder)]
        if saved and (len(folders) > 1 or whole_files or any(reading)):
            raise InputError(
                f"{saved[0]} is saved, so give it with no other file or option to read."
            )
        self._opened = saved[0] if saved else options.source(sources, *reading)
        self._model, self._whole_files = model, whole_files
        self.inputs = [self._opened, model]

    def index(self) -> Index:
        from poj.search import Index, load_index
        from poj.vectors import load_embedder

        embedder = load_embedder(self._model) if self._model else None
        if isinstance(self._opened, Path):
            return load_index(self._opened, embedder)
        return Index(
            _table(self._opened, self._whole_files), embedder, progress=sys.stderr.isatty()
        )

    def collection(self) -> Collection:
        from poj._utils.storage import read_settings
        from poj.search.collection import Collection, collect

        if isinstance(self._opened, Path):
            read_settings(self._opened, "index")
            return Collection.read(self._opened)
        return collect(_table(self._opened, self._whole_files), None)


def _table(source: Source, whole_files: bool) -> Table:
    from poj.corpus import Table

    if not whole_files:
        return source.table()
    files = [["\n".join(part.texts()), part.name] for part in source.parts()]
    return Table(["text", "file"], files, 0, [text for text, _ in files])


def _is_source(argument: str) -> bool:
    from poj.corpus.locations import locate

    try:
        return bool(locate(argument))
    except (InputError, OSError):
        return False


@app.command()
def embed(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    sources: options.Sources = None,
    model: SentenceModelFolder = None,
    whole_files: WholeFiles = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Write a vector for each line or row, in order, as a NumPy array."""
    import numpy as np

    from poj._utils.storage import replacing
    from poj.vectors import load_embedder

    if output.suffix.lower() != ".npy":
        raise InputError(f"Vectors are written as a NumPy array, so {output} must end in .npy.")
    source = options.source(sources, encoding, text_column, sheet)
    refuse_overwriting(output, [source, model])
    vectors = load_embedder(model).encode(_table(source, True).texts if whole_files else source)
    with replacing(output) as staged, staged.open("wb") as file:
        np.save(file, vectors)
    typer.echo(f"Saved {len(vectors):,} vectors of {vectors.shape[1]} dimensions in {output}.")


@app.command()
def index(
    output: options.OutputModel,
    sources: options.Sources = None,
    model: SentenceModelFolder = None,
    whole_files: WholeFiles = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Save an index of texts, so that searching them is quick."""
    from poj._utils.storage import check_model_target

    texts = _Texts(sources, model, whole_files, encoding, text_column, sheet)
    refuse_overwriting(output, texts.inputs)
    check_model_target(output)
    built = texts.index()
    built.save(output)
    typer.echo(f"Saved an index of {len(built):,} texts in {output}.")


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="In any spelling, Mandarin or English.")],
    sources: Searched = None,
    k: options.Top = 10,
    model: SentenceModelFolder = None,
    whole_files: WholeFiles = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
) -> None:
    """Find the texts that match a query, by meaning and by words."""
    if sources and len(sources) == 1 and _is_source(query) and not _is_source(sources[0]):
        query, sources = sources[0], [query]  # The order cannot be mistaken, so take either.
    texts = _Texts(sources, model, whole_files, encoding, text_column, sheet)
    out = Output(output, texts.inputs, json=as_json)
    results = texts.index().search(query, k)
    fields = ["index", "score", *(["text"] if out.table_format() else []), "passage"]
    out.table(*results.table(*fields))
    if not results:
        options.note("No word of the query is known to the model or found in the texts.")
        raise typer.Exit(1)


@app.command()
def duplicates(
    sources: Searched = None,
    threshold: Annotated[
        float, typer.Option(help="The share of syllables that must agree, from 0.7 to 1.")
    ] = 0.95,
    whole_files: WholeFiles = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
) -> None:
    """List the texts that repeat an earlier one, in whatever script."""
    from poj.search.duplicates import find_duplicates

    texts = _Texts(sources, None, whole_files, encoding, text_column, sheet)
    out = Output(output, texts.inputs, json=as_json)
    every, columns = texts.collection()
    found = find_duplicates(every, threshold)
    header = ["index", "original", "score", "text", "original_text"]
    header += [f"{prefix}{name}" for name in columns for prefix in ("", "original_")]
    rows = ([*one, *(own[at] for own in columns.values() for at in one[:2])] for one in found)
    out.table(header, rows)
    options.note(f"{len(found):,} of {len(every):,} texts repeat an earlier one.")


@app.command()
def cluster(
    sources: Searched = None,
    k: Annotated[
        int | None, typer.Option("-k", min=1, help="How many groups. Default: up to 20.")
    ] = None,
    seed: options.Seed = 0,
    model: SentenceModelFolder = None,
    whole_files: WholeFiles = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
) -> None:
    """Group texts by meaning and name each group. -o writes every text with its group."""
    texts = _Texts(sources, model, whole_files, encoding, text_column, sheet)
    out = Output(output, texts.inputs, json=as_json)
    indexed = texts.index()
    groups = indexed.clusters(k, seed=seed)
    if output is None and as_json:
        options.print_json([group._asdict() for group in groups])
        return
    if output is not None:
        labels: list[tuple[int | None, str | None]] = [(None, None)] * len(indexed)
        for number, group in enumerate(groups):
            for member in group.members:
                labels[member] = number, group.name
        rows = zip(
            indexed.texts, *indexed.columns.values(), *zip(*labels, strict=True), strict=True
        )
        out.table(["text", *indexed.columns, "cluster", "cluster_name"], rows)
    typer.echo(str(groups))


@train_app.command("embedder")
def train(
    sources: Annotated[list[str], typer.Argument(metavar="FILE...", help="Tables of pairs.")],
    output: options.OutputModel,
    query_column: Annotated[str | None, typer.Option(help="The first text of each pair.")] = None,
    text_column: Annotated[str | None, typer.Option(help="The text that it should find.")] = None,
    start_from: SentenceModelFolder = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the pairs.")] = 10,
    held_out: Annotated[float, typer.Option(help="The share to measure on.")] = 0.15,
    seed: options.Seed = 0,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Adapt the sentence model to your pairs, such as questions and answers."""
    from poj._utils.storage import check_model_target
    from poj.corpus.pairs import read_pairs
    from poj.vectors import load_embedder, train_embedder

    refuse_overwriting(output, [*sources, start_from])
    check_model_target(output)
    pairs = read_pairs(sources, query_column, text_column, encoding=encoding, sheet=sheet)
    base = load_embedder(start_from)
    embedder = train_embedder(
        pairs, start_from=base, epochs=epochs, held_out=held_out, seed=seed, progress=True
    )
    embedder.save(output)
    record = embedder.training
    typer.echo(f"Saved a sentence model in {output}, from {record['pairs']:,} pairs.")
    typer.echo(
        f"Right text first, for {record['held_out']:,} held-out queries among "
        f"{record['candidates']:,} texts: {record['before']:.3f} before, "
        f"{record['after']:.3f} after."
    )
