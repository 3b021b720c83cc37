"""`poj train vectors` and `poj train embedder`. Classifiers are trained in `classifier.py`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import poj
from poj.cli import options
from poj.cli.output import Inputs, check_model_output
from poj.errors import InputError
from poj.vectors.training.hyperparameters import TrainingMethod

if TYPE_CHECKING:
    from poj.corpus import Source
    from poj.vectors import Vectors

_SCALED = "Default: scaled to the corpus."


def train_vectors(
    reading: options.Reading,
    sources: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders or corpora.")
    ],
    output: options.OutputModel,
    by: options.By = None,
    bin: options.Bin = None,
    method: Annotated[TrainingMethod, typer.Option(help="How to learn.")] = "word2vec",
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
) -> None:
    """Learn word vectors from text in any spellings. With --by, a model for each group."""
    from poj.tokenizer import LEMMATIZER

    start = None if start_from in (None, "shipped") else Path(start_from)
    source = reading.source(sources, unwrap=True, progress=True)
    targets = _model_targets(output, source, by, bin, [start])
    tokenizer = options.make_tokenizer(
        words, unit=unit, han=han, tones=tones, joiner=joiner, rejoin=rejoin
    )
    for folder, texts in targets.items():
        vectors = poj.train_vectors(
            texts,
            method,
            dimensions=dimensions,
            window=window,
            epochs=epochs,
            min_count=min_count,
            skip_gram=skip_gram,
            plain=plain,
            start_from=poj.load_vectors(start) if start_from else None,
            tokenizer=None if tokenizer == LEMMATIZER else tokenizer,
            seed=seed,
            workers=workers,
            progress=True,
        )
        vectors.save(folder)
        _report(vectors, folder)


def _report(vectors: "Vectors", output: Path) -> None:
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


def _model_targets(
    output: Path, source: "Source", by: str | None, bin: int | None, inputs: Inputs
) -> dict[Path, Iterable[str]]:
    """Pair each model's folder with its texts: `output`, or a subfolder for each group."""
    from poj._utils.storage import is_model
    from poj.corpus import read_groups

    targets: dict[Path, Iterable[str]] = {output: source}
    if by or bin:
        if is_model(output) or output.expanduser().is_file():
            raise InputError(f"With --by, -o is a folder of models, and {output} is not one.")
        groups = read_groups(source, by, bin=bin)
        names = {re.sub(r"[^\w\u0300-\u036f-]", "_", name): texts for name, texts in groups.items()}
        if len(set(map(str.casefold, names))) < len(groups):
            raise InputError("Two groups would share one folder's name. Rename one of them.")
        targets = {output / name: texts for name, texts in names.items()}
    for folder in targets:
        check_model_output(folder, inputs)
    return targets


def train_embedder(
    sources: Annotated[list[str], typer.Argument(metavar="FILE...", help="Tables of pairs.")],
    output: options.OutputModel,
    query_column: Annotated[str | None, typer.Option(help="The first text of each pair.")] = None,
    text_column: Annotated[str | None, typer.Option(help="The text that it should find.")] = None,
    start_from: options.SentenceModel = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the pairs.")] = 10,
    held_out: Annotated[float, typer.Option(help="The share to measure on.")] = 0.15,
    seed: options.Seed = 0,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Adapt the sentence model to your pairs, such as questions and answers."""
    from poj.corpus.pairs import read_pairs

    check_model_output(output, [*sources, start_from])
    pairs = read_pairs(sources, query_column, text_column, encoding=encoding, sheet=sheet)
    base = poj.load_embedder(start_from)
    embedder = poj.train_embedder(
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
