"""Commands that train, apply and score classifiers."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from poj.classifier.recipe import ARCHITECTURES, Architecture, Embedding, Spelling, Task
from poj.cli import options
from poj.errors import InputError

if TYPE_CHECKING:
    from poj.classifier.model import Classifier
    from poj.corpus import Labelled

app = typer.Typer()
train_app = typer.Typer()

_DECIDING_WORDS = 5

LabelledFile = Annotated[
    str, typer.Argument(help="A table of texts and labels, or a folder with a subfolder per label.")
]
VectorsPath = Annotated[
    Path | None, typer.Option(help="A model folder, or a word2vec or GloVe file, to start from.")
]
EmbeddingMode = Annotated[
    Embedding | None,
    typer.Option(help="Default: frozen for hybrid, else tuned with --vectors and learned without."),
]
Layers = Annotated[int, typer.Option(help="How many layers or blocks to stack.")]
Bidirectional = Annotated[
    bool, typer.Option("--bidirectional", help="Let rnn, lstm or gru read both ways.")
]
Units = Annotated[int, typer.Option(help="The width of each layer.")]
Epochs = Annotated[int | None, typer.Option(help="The most epochs to run. Default: 15.")]
OutputFormat = Annotated[
    Literal["text", "csv", "tsv", "jsonl", "xlsx"] | None,
    typer.Option("--format", help="Default: the output's suffix; CSV for a table; else text."),
]
TaskKind = Annotated[Task, typer.Option(help="auto takes labels from 1 to 5 as a rating.")]


def _read(
    file: str,
    encoding: str | None,
    text_column: str | None,
    label_column: str | None,
    known_labels: Sequence[str] = (),
) -> Labelled:
    from poj.corpus import read_labelled

    data = read_labelled(
        file,
        encoding=encoding,
        text_column=text_column,
        label_column=label_column,
        known_labels=known_labels,
    )
    if data.skipped_note:
        options.note(data.skipped_note)
    return data


@train_app.command("classifier")
def train(
    file: LabelledFile,
    output: options.OutputModel,
    architecture: Annotated[Architecture, typer.Option(help="The kind of network.")] = "hybrid",
    vectors: VectorsPath = None,
    embedding: EmbeddingMode = None,
    layers: Layers = 1,
    bidirectional: Bidirectional = False,
    units: Units = 64,
    epochs: Epochs = None,
    task: TaskKind = "auto",
    spelling: Annotated[
        Spelling, typer.Option(help="auto lets script and punctuation count where they help.")
    ] = "auto",
    validation: Annotated[
        str | None, typer.Option(help="Labelled texts to stop on. Default: a sixth of FILE.")
    ] = None,
    words: options.Words = None,
    seed: options.Seed = 0,
    report: Annotated[bool, typer.Option(help="Write DIR-report.html beside the model.")] = True,
    as_json: options.Json = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
) -> None:
    """Learn to label texts. The defaults need no tuning."""
    from poj.classifier.training import train_classifier
    from poj.storage import check_model_target

    options.refuse_overwriting(output, [file, vectors, validation, words])
    check_model_target(output)
    columns = encoding, text_column, label_column
    data = _read(file, *columns)
    classifier = train_classifier(
        data.texts,
        data.labels,
        architecture,
        vectors=vectors,
        embedding=embedding,
        tokenizer=options.make_tokenizer(words) if words else None,
        validation=_read(validation, *columns)[:2] if validation else None,
        progress=options.note,
        layers=layers,
        bidirectional=bidirectional,
        units=units,
        epochs=epochs,
        task=task,
        spelling=spelling,
        seed=seed,
    )
    classifier.save(output)
    _report_training(classifier, output, as_json)
    if report:
        from poj.inspect import write_report

        page = Path(f"{output.resolve()}-report.html")
        write_report(classifier, page)
        options.note(f"Wrote the training report to {page}.")


def _report_training(classifier: Classifier, output: Path, as_json: bool) -> None:
    held_out = classifier.held_out
    if as_json:
        history = [epoch._asdict() for epoch in classifier.history]
        scores = held_out and held_out.as_dict()
        options.print_json({"notes": classifier.notes, "history": history, "held_out": scores})
    else:
        typer.echo(f"Held out: {held_out}" if held_out else "Too few texts to hold any out.")
    options.note(f"Saved the classifier in {output}.")


@app.command()
def classify(
    sources: options.Sources = None,
    model: options.Model = None,
    output_format: OutputFormat = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Add the words that decided.")] = False,
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Label each line or row. The shipped model tells praise from blame."""
    from poj.classifier.model import load_classifier
    from poj.corpus import TABLE_FORMATS, write_table

    found = options.locations(sources)
    options.refuse_overwriting(output, [*found, model])
    classifier = load_classifier(model)
    columns, batches = _input_rows(found, encoding, text_column)
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    usual = suffix if suffix in TABLE_FORMATS else "csv" if columns else "text"
    chosen = output_format or ("jsonl" if as_json else usual)
    if chosen == "text":
        with options.opened_output(output, found) as stream:
            for texts, _ in batches:
                results = _results(classifier, texts, explain, structured=False)
                stream.writelines(map(_text_line, results, texts))
                stream.flush()
        return
    added = ["prediction", "probability", "known", *["explanation"] * explain]
    rows = (
        [*row, *result]
        for texts, own in batches
        for row, result in zip(
            own, _results(classifier, texts, explain, chosen == "jsonl"), strict=True
        )
    )
    write_table([*(columns or ["text"]), *added], rows, output or sys.stdout, chosen)


Batch = tuple[list[str], Sequence[Sequence[Any]]]


def _input_rows(
    sources: Sequence[str], encoding: str | None, text_column: str | None
) -> tuple[list[str], Iterator[Batch]]:
    """Return the columns, which plain lines lack, and batches of texts with their rows."""
    from poj.corpus import read_batches, read_table
    from poj.corpus.decoding import File
    from poj.corpus.reviews import REVIEWS_NAME
    from poj.corpus.tables import is_table

    if not any(one == REVIEWS_NAME or is_table(File(Path(one)), text_column) for one in sources):
        batches = read_batches(sources, encoding=encoding)
        return [], ((lines, [[line] for line in lines]) for lines in batches)
    tables = [read_table(one, text_column=text_column, encoding=encoding) for one in sources]
    for source, table in zip(sources, tables, strict=True):
        if table.columns != tables[0].columns:
            raise InputError(f"{source} and {sources[0]} have different columns. Give one a run.")
    return tables[0].columns, ((table.texts, table.rows) for table in tables)


def _results(
    classifier: Classifier, texts: list[str], explain: bool, structured: bool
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


def _text_line(result: list[Any], text: str) -> str:
    label, probability, _, *explanation = result
    cells = [label or "", f"{probability:.3f}" if label else "", text, *explanation]
    return "\t".join(cell.replace("\n", " ").replace("\t", " ") for cell in cells) + "\n"


def evaluate_classifier(
    file: str,
    model: Path | None,
    as_json: bool,
    encoding: str | None,
    text_column: str | None,
    label_column: str | None,
) -> None:
    """Print a classifier's scores on labelled texts."""
    from poj.classifier.model import load_classifier

    classifier = load_classifier(model)
    data = _read(file, encoding, text_column, label_column, classifier.labels)
    evaluation = classifier.evaluate(data.texts, data.labels)
    if strange := evaluation.labels[len(classifier.labels) :]:
        options.note(f"The model never gives these labels: {', '.join(strange[:10])}.")
    if as_json:
        options.print_json(evaluation.as_dict())
    else:
        typer.echo(str(evaluation))


@app.command()
def compare(
    file: LabelledFile,
    architectures: Annotated[
        list[str] | None,
        typer.Option(
            "--architecture", "-a", help=f"Repeat it. Default: {', '.join(ARCHITECTURES)}."
        ),
    ] = None,
    folds: Annotated[int, typer.Option(min=2, help="How many times to train each.")] = 3,
    plot: Annotated[Path | None, typer.Option(help="Draw them in a PNG, SVG or PDF file.")] = None,
    vectors: VectorsPath = None,
    embedding: EmbeddingMode = None,
    layers: Layers = 1,
    bidirectional: Bidirectional = False,
    units: Units = 64,
    epochs: Epochs = None,
    task: TaskKind = "auto",
    seed: options.Seed = 0,
    as_json: options.Json = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
) -> None:
    """Cross-validate classifier architectures, with scores and training times."""
    from poj.classifier.comparison import PLOT_FORMATS, compare_classifiers

    if plot and (plot.suffix.lower() not in PLOT_FORMATS or plot.is_dir()):
        raise InputError(f"Cannot draw in {plot}. Name a {', '.join(PLOT_FORMATS)} file.")
    options.refuse_overwriting(plot, [file, vectors])
    data = _read(file, encoding, text_column, label_column)
    comparison = compare_classifiers(
        data.texts,
        data.labels,
        [name for listed in architectures or ARCHITECTURES for name in listed.split(",")],
        folds=folds,
        vectors=vectors,
        embedding=embedding,
        seed=seed,
        progress=options.note,
        layers=layers,
        bidirectional=bidirectional,
        units=units,
        epochs=epochs,
        task=task,
    )
    if as_json:
        options.print_json([score._asdict() for score in comparison])
    else:
        typer.echo(str(comparison))
    if plot:
        comparison.plot(plot)
