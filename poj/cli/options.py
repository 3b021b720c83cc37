"""Arguments and options that several commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TextIO

import typer

from poj.errors import InputError

if TYPE_CHECKING:
    from poj.tokenizer import Tokenizer

Sources = Annotated[
    list[str] | None,
    typer.Argument(metavar="[FILE]...", help="Files, folders or corpora. Default: standard input."),
]
Encoding = Annotated[str | None, typer.Option(help="The input's encoding. Default: detect it.")]
TextColumn = Annotated[str | None, typer.Option(help="The column of a table that holds the text.")]
LabelColumn = Annotated[str | None, typer.Option(help="The column that holds the label.")]
OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here. Default: standard output.")
]
OutputModel = Annotated[Path, typer.Option("--output", "-o", help="The folder to save it in.")]
Model = Annotated[Path | None, typer.Option(help="A saved model. Default: the shipped one.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed, the same result.")]

Unit = Annotated[Literal["word", "syllable"], typer.Option(help="What a token is.")]
Han = Annotated[Literal["read", "keep"], typer.Option(help="Read characters, or only segment.")]
Tones = Annotated[Literal["auto", "written"], typer.Option(help="Restore missing tones, or not.")]
Joiner = Annotated[str, typer.Option(help='Between a word\'s syllables: "-", "" or "_".')]
Words = Annotated[
    Path | None, typer.Option(help="Your own words: one a line, then a tab and its reading.")
]
Rejoin = Annotated[bool, typer.Option("--rejoin", help="Join syllables typed one at a time.")]


def make_tokenizer(words: Path | None = None, **settings: Any) -> Tokenizer:
    from poj.corpus import read_word_list
    from poj.tokenizer import Tokenizer

    return Tokenizer(words=read_word_list(words) if words else (), **settings)


def locations(sources: Sequence[str] | None) -> Sequence[str]:
    return sources or ["-"]


def refuse_overwriting(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Stop an output from replacing an input, or a file inside an input folder or model."""
    if output is None or not output.exists():
        return
    for source in (Path(one) for one in inputs if one):
        if source.exists() and any(map(source.samefile, [output, *output.resolve().parents])):
            raise InputError(f"Writing to {output} would overwrite the input. Choose another name.")


@contextmanager
def opened_output(output: Path | None, inputs: Iterable[str | Path | None]) -> Iterator[TextIO]:
    """Yield standard output, or a file that appears only when it is complete."""
    if output is None:
        yield sys.stdout
        return
    from poj.storage import replacing

    refuse_overwriting(output, inputs)
    with replacing(output) as staged, staged.open("w", encoding="utf-8") as stream:
        yield stream


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False))


def print_records(records: Sequence[Any], as_json: bool) -> None:
    if as_json:
        print_json([record._asdict() for record in records])
    elif records:
        typer.echo(str(records))


def note(message: str) -> None:
    """Tell the user something without mixing it into the results."""
    typer.echo(message, err=True)
