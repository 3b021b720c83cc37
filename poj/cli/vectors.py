"""Commands that train, query and export word vectors."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from poj.cli import options
from poj.cli.models import Models, load_models, model_targets, write_neighbors_beside
from poj.cli.output import Output, refuse_overwriting
from poj.cli.readings import To, with_readings
from poj.errors import ModelError
from poj.orthography.systems import System

if TYPE_CHECKING:
    from poj.vectors import Vectors

app = typer.Typer()
train_app = typer.Typer()

Word = Annotated[str, typer.Argument(help="A word in any spelling.")]
_SCALED = "Default: scaled to the corpus."


def _load(model: Path | None) -> Vectors:
    from poj.vectors import load_vectors

    return load_vectors(model)


@train_app.command("vectors")
def train(
    sources: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders or corpora.")
    ],
    output: options.OutputModel,
    by: options.By = None,
    bin: options.Bin = None,
    method: Annotated[
        Literal["word2vec", "fasttext", "next-word"], typer.Option(help="How to learn.")
    ] = "word2vec",
    dimensions: Annotated[int | None, typer.Option(help=f"A vector's size. {_SCALED}")] = None,
    window: Annotated[int, typer.Option(help="Words of context on each side.")] = 5,
    epochs: Annotated[int | None, typer.Option(help=f"Passes over the text. {_SCALED}")] = None,
    min_count: Annotated[int | None, typer.Option(help=f"Drop rarer words. {_SCALED}")] = None,
    skip_gram: Annotated[bool, typer.Option("--skip-gram", help="Instead of CBOW.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="gensim's vectors, unblended.")] = False,
    start_from: Annotated[
        str | None, typer.Option(metavar="MODEL", help='Adapt a saved model, or "shipped".')
    ] = None,
    seed: options.Seed = 0,
    workers: Annotated[int | None, typer.Option(help="Threads. Default: one a core.")] = None,
    unit: options.Unit = "lemma",
    han: options.Han = "read",
    tones: options.Tones = "auto",
    joiner: options.Joiner = "-",
    words: options.Words = None,
    rejoin: options.Rejoin = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Learn word vectors from text in any spellings. With --by, a model for each group."""
    from poj.tokenizer import LEMMATIZER
    from poj.vectors import train_vectors

    start = None if start_from in (None, "shipped") else Path(start_from)
    source = options.source(sources, encoding, text_column, sheet, unwrap=True, progress=True)
    targets = model_targets(output, source, by, bin, [start])
    tokenizer = options.make_tokenizer(
        words, unit=unit, han=han, tones=tones, joiner=joiner, rejoin=rejoin
    )
    for folder, texts in targets.items():
        vectors = train_vectors(
            texts,
            method,
            dimensions=dimensions,
            window=window,
            epochs=epochs,
            min_count=min_count,
            skip_gram=skip_gram,
            plain=plain,
            start_from=_load(start) if start_from else None,
            tokenizer=None if tokenizer == LEMMATIZER else tokenizer,
            seed=seed,
            workers=workers,
            progress=True,
        )
        vectors.save(folder)
        _report(vectors, folder)


def _report(vectors: Vectors, output: Path) -> None:
    record = vectors.training
    typer.echo(
        f"Saved {len(vectors):,} words of {vectors.dimensions} dimensions in {output}, "
        f"from {record['tokens']:,} running words."
    )
    if "perplexity" in record:
        typer.echo(
            f"Held-out perplexity: {record['perplexity']:.1f} "
            f"(a unigram model: {record['unigram_perplexity']:.1f})."
        )


@app.command()
def neighbors(
    word: Word,
    k: options.Top = 10,
    models: Models = None,
    to: To = "tailo",
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """Show the words closest in meaning to a word, or translate a Mandarin or English one."""
    from poj.vectors import Neighbor

    out = Output(output, models or (), json=as_json)
    loaded = load_models(models, [word])
    if len(loaded) > 1:
        write_neighbors_beside(loaded, word, k, to, out)
    else:
        (vectors,) = loaded.values()
        found = vectors.neighbors(word, k)
        kind = type(found[0]) if found else Neighbor
        out.records(kind, with_readings(found, to, vectors.tokenizer.joiner))


@app.command()
def similarity(
    first: Word,
    second: Word,
    model: options.Model = None,
    to: To = "tailo",
    as_json: options.Json = False,
) -> None:
    """Show how alike two words are, from -1 to 1."""
    from poj._utils.display import text_table
    from poj.vectors.syllables import is_han, reading_of

    vectors = _load(model)
    score = vectors.similarity(first, second)
    row, cells = dict[str, object](), list[object]()
    for name, typed in ("first", first), ("second", second):
        match = vectors.find(typed)
        reading = reading_of(match.word, to, vectors.tokenizer.joiner)
        han = typed if match.composed and is_han(typed) else vectors.han(match.word)
        row |= {name: reading, f"{name}_han": han, f"{name}_composed": match.composed}
        cells += [f"{reading} (composed)" if match.composed else reading, han]
    if as_json:
        options.print_json({**row, "score": score})
    else:
        typer.echo(text_table(["first", "han", "second", "han", "score"], [[*cells, score]]))


@app.command()
def analogy(
    a: Word,
    b: Word,
    c: Word,
    k: options.Top = 10,
    model: options.Model = None,
    to: To = "tailo",
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """A is to B as C is to what?"""
    from poj.vectors import Neighbor

    out, vectors = Output(output, [model], json=as_json), _load(model)
    out.records(Neighbor, with_readings(vectors.analogy(a, b, c, k), to, vectors.tokenizer.joiner))


@app.command()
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

    vectors = _load(model)
    if not isinstance(vectors, NextWordModel):
        raise ModelError(
            f"{model} cannot continue a phrase. Train one with "
            "`poj train vectors --method next-word`."
        )
    completed = vectors.complete(text, length, temperature, seed, to)
    if as_json:
        options.print_json({"text": text, "completed": completed})
    else:
        typer.echo(completed)


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="A file; projector: a folder.")],
    to: Annotated[
        Literal["word2vec", "word2vec-binary", "glove", "projector"] | None,
        typer.Option(help="The format. Default: word2vec, binary if the name ends in .bin."),
    ] = None,
    model: options.Model = None,
) -> None:
    """Write vectors for another tool."""
    from poj.vectors.loading import SHIPPED_VECTORS

    refuse_overwriting(output, [model or SHIPPED_VECTORS])
    vectors = _load(model)
    vectors.export(output, to)
    options.note(f"Wrote {len(vectors):,} words to {output}.")


def evaluate_vectors(
    file: str | Path,
    model: Path | None,
    as_json: bool,
    encoding: str | None,
    sheet: str | None = None,
) -> None:
    """Print how often a word's ten neighbours include a synonym from the file."""
    from poj._utils.display import text_table
    from poj.vectors import evaluate_synonyms, read_synonyms

    score = evaluate_synonyms(_load(model), read_synonyms(file, encoding, sheet))
    if as_json:
        options.print_json(score._asdict())
        return
    rows = [
        ("any", score.words, score.hit_rate),
        ("sharing no syllable", score.unlike_words, score.unlike_hit_rate),
    ]
    typer.echo(text_table(["synonyms", "words", "hit@10"], rows))
    unknown = score.words - score.stored - score.composed
    typer.echo(f"Vectors: {score.stored} stored, {score.composed} composed, {unknown} missing.")
