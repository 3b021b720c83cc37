"""The `poj` command: thin wrappers that import their work only when run."""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

from poj.cli import classifier, corpora, demo, evaluate, inspect, options, text, vectors
from poj.errors import PojError

app = typer.Typer(
    help="Written Taiwanese Hokkien: one word is one token, however it is written.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
train = typer.Typer(help="Train word vectors or a classifier.", no_args_is_help=True)
for module in (demo, text, vectors, classifier, evaluate, inspect):
    app.add_typer(module.app)
for module in (vectors, classifier):
    train.add_typer(module.train_app)
app.add_typer(train, name="train")
app.add_typer(corpora.app, name="corpora")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"poj {version('poj')}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Arguments and file names are UTF-8 all the same, which Python can be told only at start.
        os.execv(sys.executable, [sys.executable, "-P", "-X", "utf8", "-m", "poj", *sys.argv[1:]])
    # Most locales' own encodings cannot write tone marks.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="poj")
    except (PojError, OSError) as error:
        options.note(f"poj: {error}")
        sys.exit(2)
