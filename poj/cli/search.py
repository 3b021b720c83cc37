"""Commands that embed, index, search, de-duplicate and group texts."""

import sys
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import poj
from poj.cli import options
from poj.cli.output import Output, check_model_output, note, print_json, refuse_overwriting
from poj.errors import InputError

if TYPE_CHECKING:
    from poj.corpus import Source, Table
    from poj.search.collection import Collection


@dataclass
class Documents(options.Files):
    whole_files: Annotated[
        bool, typer.Option("--whole-files", help="Take each file as one text, and not each line.")
    ] = False

    def table(self, source: "Source") -> "Table":
        from poj.corpus import Table

        if not self.whole_files:
            return source.table(numbered=True)
        files = [["\n".join(part.texts()), part.place] for part in source.parts()]
        return Table(["text", "file"], files, 0, [text for text, _ in files])

    def saved_or_source(self) -> "Path | Source":
        """Return a saved index's folder, or texts that are yet to be indexed."""
        from poj._utils.storage import is_model

        folders = [Path(one).expanduser() for one in self.sources or ()]
        saved = [folder for folder in folders if is_model(folder)]
        if saved and (len(folders) > 1 or self.whole_files or any(self.as_dict().values())):
            raise InputError(
                f"{saved[0]} is saved, so give it with no other file or option to read."
            )
        return saved[0] if saved else self.open()

    def index(self, opened: "Path | Source | Table", model: Path | None) -> "poj.Index":
        from poj.corpus import Source
        from poj.corpus.hidden_cells import without_hidden_cells

        embedder = poj.load_embedder(model) if model else None
        if isinstance(opened, Path):
            return poj.load_index(opened, embedder)
        table = self.table(without_hidden_cells(opened)) if isinstance(opened, Source) else opened
        return poj.Index(table, embedder, progress=sys.stderr.isatty())

    def collection(self, opened: "Path | Source") -> "Collection":
        from poj._utils.storage import read_model, read_settings
        from poj.search.collection import Collection, collect

        def read(folder: Path) -> Collection:
            read_settings(folder, "index")
            return Collection.read(folder)

        if isinstance(opened, Path):
            return read_model(opened, read)
        return collect(self.table(opened), None)

    def rows(self, opened: "Path | Source") -> "tuple[Table, bool]":
        """Return the input as it stands, and whether it has more to it than lines of text."""
        from poj.corpus.parts import load_table

        if isinstance(opened, Path):
            return self.collection(opened).table(), True
        if self.whole_files:
            return self.table(opened), True
        part, is_table = opened.whole()
        return load_table(part), is_table


@dataclass
class IndexOrDocuments(Documents):
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INDEX | FILE...]",
            help="A saved index, or files, folders or corpora. Default: standard input.",
        ),
    ] = None


def _is_source(argument: str) -> bool:
    from poj.corpus.locations import locate

    try:
        return bool(locate(argument))
    except (InputError, OSError):
        return False


def embed(
    files: Documents,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    model: options.SentenceModel = None,
) -> None:
    """Write a vector for each line or row, in order, as a NumPy array."""
    import numpy as np

    from poj._utils.storage import replacing

    if output.suffix.lower() != ".npy":
        raise InputError(f"Vectors are written as a NumPy array, so {output} must end in .npy.")
    source = files.open()
    refuse_overwriting(output, [source, model])
    vectors = poj.load_embedder(model).encode(
        files.table(source).texts if files.whole_files else source
    )
    with replacing(output) as staged, staged.open("wb") as file:
        np.save(file, vectors)
    typer.echo(f"Saved {len(vectors):,} vectors of {vectors.shape[1]} dimensions in {output}.")


def index(
    files: Documents,
    output: options.OutputModel,
    model: options.SentenceModel = None,
) -> None:
    """Save an index of texts, so that searching them is quick."""
    opened = files.saved_or_source()
    check_model_output(output, [opened, model])
    built = files.index(opened, model)
    built.save(output)
    typer.echo(f"Saved an index of {len(built):,} texts in {output}.")


def search(
    files: IndexOrDocuments,
    query: Annotated[str, typer.Argument(help="In any spelling, Mandarin or English.")],
    k: options.Top = 10,
    model: options.SentenceModel = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
) -> None:
    """Find the texts that match a query, by meaning and by words."""
    sources = files.sources
    if sources and len(sources) == 1 and _is_source(query) and not _is_source(sources[0]):
        query, files.sources = sources[0], [query]  # Either order is unmistakable.
    opened = files.saved_or_source()
    out = Output(output, [opened, model], json=as_json)
    results = files.index(opened, model).search(query, k)
    fields = ["index", "score", *(["text"] if out.table_format() else []), "passage"]
    out.table(*results.table(*fields))
    if not results:
        note("No word of the query is known to the model or found in the texts.")
        raise typer.Exit(1)


def duplicates(
    files: IndexOrDocuments,
    threshold: Annotated[
        float, typer.Option(help="The share of syllables that must agree, from 0.7 to 1.")
    ] = 0.95,
    drop: Annotated[
        bool, typer.Option("--drop", help="Write the lines or rows without the repeats instead.")
    ] = False,
    output: options.OutputFile = None,
    as_json: options.Json = False,
) -> None:
    """List the texts that repeat an earlier one, in whatever script, or --drop them."""
    from poj.search.duplicates import find_duplicates

    opened = files.saved_or_source()
    out = Output(output, [opened], json=as_json)
    if drop:
        _write_without_repeats(*files.rows(opened), threshold, out)
        return
    every, columns = files.collection(opened)
    found = find_duplicates(every, threshold)
    header = ["index", "original", "score", "text", "original_text"]
    header += [f"{prefix}{name}" for name in columns for prefix in ("", "original_")]
    rows = ([*one, *(own[at] for own in columns.values() for at in one[:2])] for one in found)
    out.table(header, rows)
    note(f"{len(found):,} of {len(every):,} texts repeat an earlier one.")


def _write_without_repeats(table: "Table", is_table: bool, threshold: float, out: Output) -> None:
    from poj.search.duplicates import find_duplicates

    repeats = {one.index for one in find_duplicates(table.texts, threshold)}
    kept = [place not in repeats for place in range(len(table.texts))]
    if chosen := out.table_format() or ("csv" if is_table else None):
        out.write(table.columns, compress(table.rows, kept), chosen)
    else:
        with out.stream() as stream:
            stream.writelines(f"{text}\n" for text in compress(table.texts, kept))
    note(f"Kept {sum(kept):,} of {len(kept):,}.")


def cluster(
    files: IndexOrDocuments,
    k: Annotated[
        int | None, typer.Option("-k", min=1, help="How many groups. Default: up to 20.")
    ] = None,
    seed: options.Seed = 0,
    model: options.SentenceModel = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
) -> None:
    """Group texts by meaning and name each group. -o writes every text with its group."""
    opened = files.saved_or_source()
    out = Output(output, [opened, model], json=as_json)
    # Hidden cells are read too, since -o writes the whole table back.
    read = opened if isinstance(opened, Path) else files.table(opened)
    groups = files.index(read, model).clusters(k, seed=seed)
    if output is None and as_json:
        print_json([group._asdict() for group in groups])
        return
    if output is not None:
        table = files.collection(read).table() if isinstance(read, Path) else read
        labels = {at: (n, group.name) for n, group in enumerate(groups) for at in group.members}
        rows = ([*row, *labels.get(at, (None, None))] for at, row in enumerate(table.rows))
        out.table([*table.columns, "cluster", "cluster_name"], rows)
    typer.echo(str(groups))
