"""Arguments and options that several commands share."""

import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import poj
from poj.cli.output import is_standard_output
from poj.orthography.systems import System

if TYPE_CHECKING:
    from poj.corpus import Source
    from poj.tokenizer import Tokenizer

Sources = Annotated[
    list[str] | None,
    typer.Argument(metavar="[FILE]...", help="Files, folders or corpora. Default: standard input."),
]
Encoding = Annotated[str | None, typer.Option(help="The input's encoding. Default: detect it.")]
TextColumn = Annotated[str | None, typer.Option(help="The column of a table that holds the text.")]
Sheet = Annotated[str | None, typer.Option(help="A workbook's sheet: a name, a number or '*'.")]
OutputFile = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write a .txt, .csv, .tsv, .json, .jsonl or .xlsx file."),
]
OutputFormat = Annotated[
    Literal["text", "csv", "tsv", "json", "jsonl", "xlsx"] | None,
    typer.Option("--format", help="The format, where the output's suffix does not name one."),
]
OutputModel = Annotated[Path, typer.Option("--output", "-o", help="The folder to save it in.")]
Model = Annotated[Path | None, typer.Option(help="A saved model. Default: the shipped one.")]
SentenceModel = Annotated[
    Path | None, typer.Option(help="A saved sentence model. Default: the shipped one.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
By = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="Group by a column, or folder, file or sheet.")
]
Bin = Annotated[
    int | None, typer.Option(min=1, metavar="YEARS", help="Group dates by this many years.")
]
Top = Annotated[int, typer.Option("--top", "-k", min=1, help="How many to show.")]
To = Annotated[System, typer.Option(help="The system to show the words in.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed, the same result.")]

Unit = Annotated[Literal["word", "syllable", "lemma"], typer.Option(help="What a token is.")]
Han = Annotated[Literal["read", "keep"], typer.Option(help="Read characters, or only segment.")]
Tones = Annotated[Literal["auto", "written"], typer.Option(help="Restore missing tones, or not.")]
Joiner = Annotated[str, typer.Option(help='Between a word\'s syllables: "-", "" or "_".')]
Words = Annotated[
    Path | None, typer.Option(help="Your own words: one a line, then a tab and its reading.")
]
Rejoin = Annotated[bool, typer.Option("--rejoin", help="Join syllables typed one at a time.")]


@dataclass
class Reading:
    """How to read a command's input."""

    encoding: Encoding = None
    text_column: TextColumn = None
    sheet: Sheet = None

    def source(self, locations: Sequence[str] | None, **settings: Any) -> "Source":
        """Open files, folders or corpora, or with none standard input."""
        from poj.corpus import Source

        # A bar would be drawn through the results if both went to the terminal.
        settings = {"progress": not sys.stdout.isatty(), **self.as_dict(), **settings}
        found = Source(locations or "-", **settings)
        # In `poj frequencies . > counts.txt`, the shell has already put the output in the folder.
        found.leave_out(is_standard_output)
        return found

    def as_dict(self) -> dict[str, str | None]:
        return {"encoding": self.encoding, "text_column": self.text_column, "sheet": self.sheet}


@dataclass
class Files(Reading):
    sources: Sources = None

    def open(self, **settings: Any) -> "Source":
        return self.source(self.sources, **settings)


@dataclass
class LabelledReading(Reading):
    label_column: Annotated[str | None, typer.Option(help="The column that holds the label.")] = (
        None
    )

    def as_dict(self) -> dict[str, str | None]:
        return asdict(self)


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass, such as `Files`, whose fields Typer sees as parameters.

    The annotations must be objects, so modules with commands do not postpone their evaluation.
    """
    own = dict(inspect.signature(command).parameters)
    groups: dict[str, Any] = {
        name: one.annotation for name, one in own.items() if is_dataclass(one.annotation)
    }
    shared = {name: inspect.signature(group).parameters for name, group in groups.items()}
    parameters = [one for name, one in own.items() if name not in groups]
    parameters += [one for fields in shared.values() for one in fields.values()]

    @wraps(command)
    def run(**given: Any) -> None:
        for name, fields in shared.items():
            given[name] = groups[name](**{field: given.pop(field) for field in fields})
        command(**given)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run


def word_list(words: Path | None) -> list[tuple[str, str]]:
    from poj.corpus import read_word_list

    return read_word_list(words) if words else []


def make_tokenizer(words: Path | None = None, **settings: Any) -> "Tokenizer":
    return poj.Tokenizer(words=word_list(words), **settings)
