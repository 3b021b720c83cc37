"""`poj evaluate`, for either kind of model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import poj
from poj.cli import options
from poj.cli.classifier import Slang, evaluate_classifier
from poj.cli.models import model_kind
from poj.cli.output import print_json, print_table
from poj.errors import InputError

if TYPE_CHECKING:
    from poj.corpus.files import File
    from poj.vectors import Vectors


def evaluate(
    reading: options.LabelledReading,
    file: Annotated[
        str, typer.Argument(help="Labelled texts, synonyms, rated pairs of words or analogies.")
    ],
    model: options.Model = None,
    synonyms: Annotated[
        bool, typer.Option("--synonyms", help="FILE lists synonyms, whatever its header says.")
    ] = False,
    pairs: Annotated[bool, typer.Option("--pairs", help="FILE rates pairs of words.")] = False,
    analogies: Annotated[bool, typer.Option("--analogies", help="FILE lists analogies.")] = False,
    words: Slang = None,
    as_json: options.Json = False,
) -> None:
    """Score a classifier on labelled texts, or vectors on synonyms, rated pairs or analogies."""
    from poj.corpus.files import File
    from poj.vectors.evaluation.tasks import task_of

    flags = {"synonyms": synonyms, "pairs": pairs, "analogies": analogies}
    asked = [name for name, is_given in flags.items() if is_given]
    if len(asked) > 1:
        raise InputError("Give only one of --synonyms, --pairs and --analogies.")
    table = File(Path(file).expanduser(), reading.encoding, reading.sheet)
    task: str | None = asked[0] if asked else None
    if not task and not (reading.text_column or reading.label_column) and table.path.is_file():
        task = task_of(table)
    if task or (model and model_kind(model) != "classifier"):
        _REPORTS[task or "synonyms"](poj.load_vectors(model), table, as_json)
    else:
        evaluate_classifier(reading.source([file]), model, as_json, words)


def _report_synonyms(vectors: "Vectors", file: "File", as_json: bool) -> None:
    from poj.vectors import evaluate_synonyms, read_synonyms

    score = evaluate_synonyms(vectors, read_synonyms(file.path, file.encoding, file.sheet))
    if as_json:
        print_json(score._asdict())
        return
    rows = [
        ("any", score.words, score.hit_rate),
        ("sharing no syllable", score.unlike_words, score.unlike_hit_rate),
    ]
    print_table(["synonyms", "words", "hit@10"], rows)
    unknown = score.words - score.stored - score.composed
    typer.echo(f"Vectors: {score.stored} stored, {score.composed} composed, {unknown} missing.")


def _report_pairs(vectors: "Vectors", file: "File", as_json: bool) -> None:
    from poj.vectors import evaluate_similarity, read_rated_pairs

    score = evaluate_similarity(vectors, read_rated_pairs(file.path, file.encoding, file.sheet))
    if as_json:
        print_json(score._asdict())
        return
    print_table(score._fields, [score])
    if missing := score.pairs - score.scored:
        typer.echo(f"Left out {missing:,} in which a word has no vector.")


def _report_analogies(vectors: "Vectors", file: "File", as_json: bool) -> None:
    from poj.vectors import evaluate_analogies, read_analogies

    score = evaluate_analogies(vectors, read_analogies(file.path, file.encoding, file.sheet))
    if as_json:
        print_json(score._asdict() | {"relations": [one._asdict() for one in score.relations]})
        return
    mean = "mean", score.questions, score.answered, score.first, score.among
    rows = [*score.relations, mean] if len(score.relations) > 1 else score.relations
    print_table(["relation", "questions", "answered", "first", f"among {score.k}"], rows)
    if missing := score.questions - score.answered:
        typer.echo(f"Counted {missing:,} as wrong, because a word has no vector.")


_REPORTS = {"synonyms": _report_synonyms, "pairs": _report_pairs, "analogies": _report_analogies}
