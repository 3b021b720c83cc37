"""Commands that train, apply and score classifiers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import poj
from poj.classifier.recipe import (
    ARCHITECTURES,
    PARTS,
    Architecture,
    Embedding,
    OtherLanguages,
    Spelling,
    Task,
)
from poj.cli import options
from poj.cli.output import Output, check_model_output, note, print_json, refuse_overwriting
from poj.errors import InputError

if TYPE_CHECKING:
    from poj.classifier.model import Classifier
    from poj.corpus import Source


_DECIDING_WORDS = 5

LabelledFile = Annotated[
    str, typer.Argument(help="A table of texts and labels, or a folder with a subfolder per label.")
]
Slang = Annotated[
    Path | None,
    typer.Option(help="Your slang: a word a line, then a tab and its reading or a synonym."),
]


@dataclass
class Training:
    """The settings that `train classifier` and `compare` pass on as they are."""

    vectors: Annotated[
        Path | None,
        typer.Option(help="A model folder, or a word2vec or GloVe file, to start from."),
    ] = None
    embedding: Annotated[
        Embedding | None,
        typer.Option(
            help="Default: frozen for hybrid, else tuned with --vectors and learned without."
        ),
    ] = None
    layers: Annotated[int, typer.Option(help="How many layers or blocks to stack.")] = 1
    bidirectional: Annotated[
        bool, typer.Option("--bidirectional", help="Let rnn, lstm or gru read both ways.")
    ] = False
    units: Annotated[int, typer.Option(help="The width of each layer.")] = 64
    epochs: Annotated[int | None, typer.Option(help="The most epochs to run. Default: 15.")] = None
    task: Annotated[Task, typer.Option(help="auto takes labels from 1 to 5 as a rating.")] = "auto"
    seed: options.Seed = 0


def _names(listed: Sequence[str]) -> list[str]:
    return [name for names in listed for name in names.split(",")]


def _read(source: "Source", quietly: bool = False) -> tuple[list[str], list[str]]:
    """Keep the rows that will be skipped, so that a mistake's row is the one in the file."""
    from poj.corpus.labelled import clean_labelled, read_labelled_rows

    rows = read_labelled_rows(source)
    try:
        skipped = clean_labelled(*rows).skipped_note
    except InputError as error:
        raise InputError(f"{source.locations[0]}: {error}") from error
    if skipped and not quietly:
        note(skipped)
    return rows


def _train_on_tensorflow() -> None:
    """The process is ours, so a backend that was chosen for other work need not stop it."""
    os.environ["KERAS_BACKEND"] = "tensorflow"


def train_classifier(
    training: Training,
    reading: options.LabelledReading,
    file: LabelledFile,
    output: options.OutputModel,
    architecture: Annotated[Architecture, typer.Option(help="The kind of network.")] = "hybrid",
    parts: Annotated[
        list[str] | None,
        typer.Option("--part", help=f"Repeat it. Default: those that help, of {', '.join(PARTS)}."),
    ] = None,
    embedder: Annotated[Path | None, typer.Option(help="Your own sentence model.")] = None,
    spelling: Annotated[
        Spelling, typer.Option(help="auto lets script and punctuation count where they help.")
    ] = "auto",
    other_languages: Annotated[
        OtherLanguages, typer.Option(help="decline gives no label to a text in a third language.")
    ] = "label",
    validation: Annotated[
        str | None, typer.Option(help="Labelled texts to stop on. Default: a sixth of FILE.")
    ] = None,
    words: Slang = None,
    report: Annotated[bool, typer.Option(help="Write DIR-report.html beside the model.")] = True,
    as_json: options.Json = False,
) -> None:
    """Learn to label texts. The defaults need no tuning."""
    _train_on_tensorflow()
    check_model_output(output, [file, training.vectors, embedder, validation, words])
    source = reading.source([file])
    checks = validation and reading.source([validation], sheet=None)
    classifier = poj.train_classifier(
        *_read(source, quietly=True),
        architecture,
        embedder=embedder,
        words=options.word_list(words),
        parts=_names(parts) if parts else None,
        validation=_read(checks) if checks else None,
        progress=note,
        **vars(training),
        spelling=spelling,
        other_languages=other_languages,
    )
    classifier.save(output)
    _report_training(classifier, output, as_json)
    if report:
        from poj.inspect.report import report_path, write_report

        page = report_path(output)
        trained_on, scored_on = (Path(one or "").name for one in (file, validation))
        write_report(classifier, page, trained_on=trained_on, scored_on=scored_on)
        note(f"Wrote the training report to {page}.")


def _report_training(classifier: "Classifier", output: Path, as_json: bool) -> None:
    held_out = classifier.held_out
    if as_json:
        history = [epoch._asdict() for epoch in classifier.history]
        scores = held_out and held_out.as_dict()
        about = {"parts": classifier.parts, "notes": classifier.notes}
        print_json(about | {"history": history, "held_out": scores})
    else:
        typer.echo(f"Held out: {held_out}" if held_out else "Too few texts to hold any out.")
    note(f"Saved the classifier in {output}. Its parts: {', '.join(classifier.parts)}.")


def classify(
    files: options.Files,
    model: options.Model = None,
    words: Slang = None,
    output_format: options.OutputFormat = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Add the words that decided.")] = False,
    output: options.OutputFile = None,
) -> None:
    """Label each line or row. The shipped model gives sentiment: positive, negative or neutral."""
    source = files.open()
    out = Output(output, [source, model, words], output_format, as_json)
    classifier = poj.load_classifier(model, words=options.word_list(words))
    structured = out.table_format() in ("json", "jsonl")
    columns = ["prediction", "probability", "known", *["explanation"] * explain]
    out.added(
        source, columns, lambda texts: _results(classifier, texts, explain, structured), _text_line
    )


def _results(
    classifier: "Classifier", texts: list[str], explain: bool, structured: bool
) -> Iterator[list[Any]]:
    for text, (label, probability, known) in zip(texts, classifier.predict(texts), strict=True):
        result: list[Any] = [label, probability and round(probability, 4), round(known, 4)]
        if explain:
            words = sorted(classifier.explain(text), key=lambda word: -abs(word.weight))
            pairs = [(word.text, round(word.weight, 2)) for word in words[:_DECIDING_WORDS]]
            if structured:
                result.append([{"text": word, "weight": weight} for word, weight in pairs])
            else:
                result.append(", ".join(f"{word} {weight:+.2f}" for word, weight in pairs))
        yield result


def _text_line(text: str, result: Sequence[Any]) -> str:
    label, probability, _, *explanation = result
    verdict = ["", ""] if label is None else [str(label), f"{probability:.3f}"]
    cells = [*verdict, text, *explanation]
    return "\t".join(cell.replace("\t", " ") for cell in cells)


def evaluate_classifier(
    source: "Source", model: Path | None, as_json: bool, words: Path | None = None
) -> None:
    """Print a classifier's scores on labelled texts."""
    classifier = poj.load_classifier(model, words=options.word_list(words))
    evaluation = classifier.evaluate(*_read(source))
    if strange := evaluation.labels[len(classifier.labels) :]:
        note(f"The model never gives these labels: {', '.join(strange[:10])}.")
    if as_json:
        print_json(evaluation.as_dict())
    else:
        typer.echo(str(evaluation))


def compare(
    training: Training,
    reading: options.LabelledReading,
    file: LabelledFile,
    architectures: Annotated[
        list[str] | None,
        typer.Option(
            "--architecture", "-a", help=f"Repeat it. Default: {', '.join(ARCHITECTURES)}."
        ),
    ] = None,
    folds: Annotated[int, typer.Option(min=2, help="How many times to train each.")] = 3,
    plot: Annotated[Path | None, typer.Option(help="Draw them in a PNG, SVG or PDF file.")] = None,
    as_json: options.Json = False,
) -> None:
    """Cross-validate classifier architectures, with scores and training times."""
    from poj.classifier.comparison import compare_classifiers
    from poj.inspect.figures import PICTURE_FORMATS

    if plot and (plot.suffix.lower() not in PICTURE_FORMATS or plot.is_dir()):
        raise InputError(f"Cannot draw in {plot}. Name a {', '.join(PICTURE_FORMATS)} file.")
    _train_on_tensorflow()
    refuse_overwriting(plot, [file, training.vectors])
    source = reading.source([file])
    comparison = compare_classifiers(
        *_read(source, quietly=True),
        _names(architectures or ARCHITECTURES),
        folds=folds,
        progress=note,
        **vars(training),
    )
    if as_json:
        print_json([score._asdict() for score in comparison])
    else:
        typer.echo(str(comparison))
    if plot:
        comparison.plot(plot)
