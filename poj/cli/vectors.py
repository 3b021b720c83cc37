"""Commands that query, compare, map and export word vectors."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import poj
from poj.cli import options
from poj.cli.glosses import Glossing, labels_of
from poj.cli.output import Output, note, print_json, print_table, refuse_overwriting, with_readings
from poj.errors import InputError, ModelError, UnknownWordError
from poj.orthography.systems import System
from poj.vectors.exchange import ExportFormat

if TYPE_CHECKING:
    from poj.vectors import Vectors


Word = Annotated[str, typer.Argument(help="A word in any spelling.")]
Models = Annotated[
    list[Path] | None,
    typer.Option("--model", help='A saved model, or "shipped". Give two to compare them.'),
]


def _load_models(paths: Sequence[Path] | None, words: Sequence[str] = ()) -> "dict[str, Vectors]":
    """Open each model under its shortest clear name. If there are several, all need the `words`."""
    if not paths:
        return {"shipped": poj.load_vectors()}
    if len(set(paths)) < len(paths):
        raise InputError("The same --model is given twice. Give two different ones.")
    names = [path.name for path in paths]
    if len(set(names) - {""}) < len(paths):
        names = list(map(str, paths))
    models = {
        name: poj.load_vectors(None if path == Path("shipped") and not path.exists() else path)
        for name, path in zip(names, paths, strict=True)
    }
    for name, vectors in models.items() if len(models) > 1 else ():
        try:
            list(map(vectors.find, words))
        except UnknownWordError as error:
            raise InputError(f"In {name}, {error}") from error
    return models


def neighbors(
    glossing: Glossing,
    word: Word,
    k: options.Top = 10,
    models: Models = None,
    to: options.To = "tailo",
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """Show the words closest in meaning to a word, or translate a Mandarin or English one."""
    from poj.vectors import Neighbor

    out = Output(output, models or (), json=as_json)
    loaded = _load_models(models, [word])
    if len(loaded) > 1:
        _write_neighbors_beside(loaded, word, k, to, glossing, out)
    else:
        (vectors,) = loaded.values()
        found = vectors.neighbors(word, k)
        kind = type(found[0]) if found else Neighbor
        glossing.write(out, kind, found, to, vectors.tokenizer.joiner)


def _write_neighbors_beside(
    models: "Mapping[str, Vectors]", word: str, k: int, to: System, glossing: Glossing, out: Output
) -> None:
    language = glossing.announce()
    parts = ["", " han", " score", *[" gloss"] * bool(language)]
    lists = []
    for vectors in models.values():
        found, joiner = vectors.neighbors(word, k), vectors.tokenizer.joiner
        rows = [[one.word, one.han, one.score] for one in with_readings(found, to, joiner)]
        if language:
            labels = labels_of(found, language, joiner)
            rows = [[*row, label] for row, label in zip(rows, labels, strict=True)]
        lists.append(rows)
    ranks = zip_longest(*lists, fillvalue=[None] * len(parts))
    columns = [name + part for name in models for part in parts]
    out.table(columns, ([cell for cells in rank for cell in cells] for rank in ranks))


def similarity(
    first: Word,
    second: Word,
    model: options.Model = None,
    to: options.To = "tailo",
    as_json: options.Json = False,
) -> None:
    """Show how alike two words are, from -1 to 1."""
    from poj.vectors.syllables import is_han, reading_of

    vectors = poj.load_vectors(model)
    score = vectors.similarity(first, second)
    row, cells = dict[str, object](), list[object]()
    for name, typed in ("first", first), ("second", second):
        match = vectors.find(typed)
        reading = reading_of(match.word, to, vectors.tokenizer.joiner)
        han = typed if match.composed and is_han(typed) else vectors.han(match.word)
        row |= {name: reading, f"{name}_han": han, f"{name}_composed": match.composed}
        cells += [f"{reading} (composed)" if match.composed else reading, han]
    if as_json:
        print_json({**row, "score": score})
    else:
        print_table(["first", "han", "second", "han", "score"], [[*cells, score]])


def analogy(
    glossing: Glossing,
    a: Word,
    b: Word,
    c: Word,
    k: options.Top = 10,
    model: options.Model = None,
    to: options.To = "tailo",
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """Solve an analogy: A is to B as C is to what?"""
    from poj.vectors import Neighbor

    out, vectors = Output(output, [model], json=as_json), poj.load_vectors(model)
    glossing.write(out, Neighbor, vectors.analogy(a, b, c, k), to, vectors.tokenizer.joiner)


def complete(
    text: Annotated[str, typer.Argument(help="The start of a phrase, in any spelling.")],
    model: Annotated[Path, typer.Option(help="A model trained with --method next-word.")],
    length: Annotated[int, typer.Option(help="The most words to add.")] = 10,
    temperature: Annotated[float, typer.Option(help="0: the likeliest words. 1: sample.")] = 0,
    seed: options.Seed = 0,
    to: Annotated[Literal[System, "han"], typer.Option(help="How to write the words.")] = "tailo",
    as_json: options.Json = False,
) -> None:
    """Continue a phrase with a next-word model."""
    from poj.vectors import NextWordModel

    vectors = poj.load_vectors(model)
    if not isinstance(vectors, NextWordModel):
        raise ModelError(
            f"{model} cannot continue a phrase. Train one with "
            "`poj train vectors --method next-word`."
        )
    completed = vectors.complete(text, length, temperature, seed, to)
    if as_json:
        print_json({"text": text, "completed": completed})
    else:
        typer.echo(completed)


def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="A file; projector: a folder.")],
    to: Annotated[
        ExportFormat | None,
        typer.Option(help="The format. Default: word2vec, binary if the name ends in .bin."),
    ] = None,
    model: options.Model = None,
) -> None:
    """Write vectors for another tool."""
    from poj.vectors.loading import SHIPPED_VECTORS

    refuse_overwriting(output, [model or SHIPPED_VECTORS])
    vectors = poj.load_vectors(model)
    vectors.export(output, to)
    note(f"Wrote {len(vectors):,} words to {output}.")


def changes(
    models: Models = None,
    top: options.Top = 20,
    min_count: Annotated[int, typer.Option(min=0, help="Skip words rarer in either.")] = 20,
    to: options.To = "tailo",
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """List the words whose use differs most between two models."""
    from poj.vectors import Change, changed_words

    if len(models or ()) != 2:
        raise InputError("Give --model twice: the two models to compare.")
    out = Output(output, models or (), json=as_json)
    first, second = _load_models(models).values()
    found = changed_words(first, second, top=top, min_count=min_count)
    out.records(Change, with_readings(found, to, first.tokenizer.joiner))


def map_(
    glossing: Glossing,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Default: the commonest words.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="An .html, .svg, .png or .pdf file.")
    ] = Path("map.html"),
    neighbors: Annotated[int, typer.Option(min=0, help="How many to add for each word.")] = 10,
    top: Annotated[
        int, typer.Option("--top", "-k", min=1, help="How many common words, without WORD.")
    ] = 150,
    method: Annotated[
        Literal["tsne", "pca"], typer.Option(help="tsne keeps near words near; pca, far ones far.")
    ] = "tsne",
    models: Models = None,
    seed: options.Seed = 0,
    to: options.To = "tailo",
) -> None:
    """Draw words so that those used alike lie close together."""
    from poj.inspect.maps import map_format

    map_format(output)
    refuse_overwriting(output, models or ())
    loaded = _load_models(models, words or ())
    settings: dict[str, Any] = {
        "neighbors": neighbors,
        "top": top,
        "method": method,
        "seed": seed,
        "to": to,
        "gloss": glossing.announce(),
    }
    if len(loaded) > 1:
        poj.inspect.paired_maps(words or (), loaded, **settings).save(output)
        note(f"Drew {' beside '.join(loaded)} in {output}.")
        return
    drawn = poj.inspect.word_map(words or (), *loaded.values(), **settings)
    drawn.save(output)
    note(f"Drew {len(drawn.points):,} words in {output}.")
