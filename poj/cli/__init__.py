"""The `poj` command: thin wrappers that import their work only when run."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from poj import __version__
from poj.cli import (
    classifier,
    converter,
    corpora,
    demo,
    evaluate,
    explorer,
    groups,
    inspect,
    models,
    options,
    search,
    text,
    vectors,
)
from poj.errors import InputError, PojError

_MODULES = (
    demo,
    text,
    converter,
    vectors,
    models,
    search,
    classifier,
    evaluate,
    inspect,
    explorer,
    groups,
)
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_INPUT_OPTIONS = ("--model", "--vectors", "--words", "--sheet", "--text-column", "--by")


class _Commands(TyperGroup):
    """Refuses a second model, sheet or column where the parser would drop the first unsaid."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        given = [argument.partition("=")[0] for argument in rest]
        for parameter in command.params if command else ():
            for option in set(parameter.opts).intersection(_INPUT_OPTIONS):
                if given.count(option) > 1 and not parameter.multiple:
                    raise InputError(f"`{name}` takes {option} only once.")
        return name, command, rest


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"poj {__version__}")
        raise typer.Exit


def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Written Taiwanese Hokkien: one word is one token, however it is written."""


def make_app(asked: str | None = None) -> typer.Typer:
    """Return the command line, with only the command that was `asked` for if there is one.

    Typer prepares every command that it has before it runs any, and that is slow.
    """
    app = typer.Typer(
        cls=_Commands,
        callback=_common,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    commands = [command for module in _MODULES for command in module.app.registered_commands]
    named = [one for one in commands if (one.name or one.callback.__name__) == asked]
    app.registered_commands = named or commands
    if not named:
        train = typer.Typer(cls=_Commands, no_args_is_help=True)
        for module in (vectors, search, classifier):
            train.add_typer(module.train_app)
        app.add_typer(
            train, name="train", help="Train word vectors, a sentence model or a classifier."
        )
        app.add_typer(corpora.app, name="corpora")
    return app


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Arguments and file names are UTF-8 all the same, which Python can be told only at start.
        os.execv(sys.executable, [sys.executable, "-P", "-X", "utf8", "-m", "poj", *sys.argv[1:]])
    # Most locales' own encodings cannot write tone marks.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Commands make many objects and few cycles, so frequent collections would find nothing.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        make_app(sys.argv[1] if sys.argv[1:] else None)(prog_name="poj")
    except (PojError, OSError) as error:
        options.note(f"poj: {error}")
        sys.exit(2)
    finally:
        gc.freeze()  # Python's last collection would add a tenth to a short command.
