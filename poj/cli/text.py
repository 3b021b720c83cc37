"""Commands that give one line out for each line in."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from poj.cli import options

app = typer.Typer()

Target = Annotated[
    Literal["tailo", "poj", "tailo-number", "poj-number"], typer.Option(help="The system to write.")
]


def _stream(
    transform: Callable[[list[str]], Iterable[str]],
    sources: list[str] | None,
    output: Path | None,
    encoding: str | None,
    text_column: str | None,
) -> None:
    from poj.corpus import read_batches

    found = options.locations(sources)
    with options.opened_output(output, found) as stream:
        # A bar would be drawn through the results if both went to the terminal.
        progress = not stream.isatty()
        for lines in read_batches(
            found, encoding=encoding, text_column=text_column, progress=progress
        ):
            stream.write("\n".join([*transform(lines), ""]))
            stream.flush()


@app.command()
def tokenize(
    sources: options.Sources = None,
    unit: options.Unit = "word",
    han: options.Han = "read",
    tones: options.Tones = "auto",
    joiner: options.Joiner = "-",
    words: options.Words = None,
    rejoin: options.Rejoin = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON Lines, with offsets and punctuation.")
    ] = False,
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Turn text in any spelling into canonical tokens."""
    options.refuse_overwriting(output, [words])
    tokenizer = options.make_tokenizer(
        words, unit=unit, han=han, tones=tones, joiner=joiner, rejoin=rejoin
    )

    def records(lines: list[str]) -> Iterable[str]:
        for line in lines:
            yield json.dumps([one._asdict() for one in tokenizer.tokens(line)], ensure_ascii=False)

    _stream(records if as_json else tokenizer.normalize_all, sources, output, encoding, text_column)


@app.command()
def convert(
    sources: options.Sources = None,
    to: Target = "tailo",
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Respell romanised text in another system, guessing nothing."""
    from poj import orthography

    def respell(lines: list[str]) -> list[str]:
        return [orthography.convert("\n".join(lines), to)]

    _stream(respell, sources, output, encoding, text_column)


@app.command()
def romanize(
    sources: options.Sources = None,
    to: Target = "tailo",
    words: options.Words = None,
    rejoin: options.Rejoin = False,
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Write any text in one romanisation, reading Han and restoring tones."""
    options.refuse_overwriting(output, [words])
    tokenizer = options.make_tokenizer(words, rejoin=rejoin)

    def read(lines: list[str]) -> list[str]:
        return [tokenizer.romanize("\n".join(lines), to)]

    _stream(read, sources, output, encoding, text_column)


@app.command()
def check(
    sources: options.Sources = None,
    as_json: options.Json = False,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Report impossible syllables and misplaced marks. Exits with 1 if there are any."""
    from poj import orthography
    from poj.corpus import read_named_lines

    found = False
    places = options.locations(sources)
    for name, lines in read_named_lines(places, encoding=encoding, text_column=text_column):
        for number, line in enumerate(lines):
            for problem in orthography.check(line):
                found = True
                placed = problem._replace(line=number + 1)
                if as_json:
                    options.print_json({"file": name, **placed._asdict()})
                else:
                    typer.echo(f"{name}:{placed}")
    raise typer.Exit(int(found))
