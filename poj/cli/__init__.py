"""The `poj` command: thin wrappers that import their work only when run."""

from __future__ import annotations

import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from poj import __version__
from poj.cli import (
    aspects,
    check,
    classifier,
    converter,
    corpora,
    demo,
    evaluate,
    explore,
    inspect,
    search,
    serve,
    tokenizer,
    train,
    vectors,
)
from poj.cli.options import with_shared_options
from poj.cli.output import note
from poj.cli.process import checked_output, collect_garbage_seldom, exit_cleanly_on_signals
from poj.errors import InputError, PojError

# Each heading of `poj --help`, with its commands.
_COMMANDS: dict[str, list[Any]] = {
    "Start here": [demo.demo, explore.explore],
    "Tokenize": [tokenizer.tokenize, tokenizer.han, tokenizer.standardize, tokenizer.language],
    "Convert and proofread": [
        converter.convert,
        converter.romanize,
        converter.ruby,
        check.check,
    ],
    "Word vectors": [
        vectors.neighbors,
        vectors.similarity,
        vectors.analogy,
        vectors.map_,
        vectors.changes,
        vectors.complete,
        vectors.export,
    ],
    "Search and sentence vectors": [
        search.search,
        search.index,
        search.duplicates,
        search.cluster,
        search.embed,
        serve.serve,
    ],
    "Classify": [classifier.classify, aspects.aspects, classifier.compare],
    "Train and evaluate": [evaluate.evaluate],
    "Study a corpus": [
        inspect.concordance,
        inspect.frequencies,
        inspect.collocations,
        inspect.keywords,
        inspect.trend,
    ],
}
_NAME_WIDTH = len("collocations")
_INPUT_OPTIONS = ("--model", "--vectors", "--words", "--sheet", "--text-column", "--by")


class _Commands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List whole descriptions under headings. Typer does so only with Rich, which is slow."""
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _COMMANDS}
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None) or "Commands"
            rows.setdefault(heading, []).append((name.ljust(_NAME_WIDTH), command.help or ""))
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Refuse a second model, sheet or column where the parser would drop the first unsaid."""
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


def make_app() -> typer.Typer:
    app = typer.Typer(
        cls=_Commands,
        callback=_common,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for heading, commands in _COMMANDS.items():
        for command in commands:
            name = command.__name__.removesuffix("_")
            app.command(name, rich_help_panel=heading)(with_shared_options(command))
    trainers = typer.Typer(
        cls=_Commands,
        no_args_is_help=True,
        help="Train word vectors, a sentence model or a classifier.",
    )
    for command in train.train_vectors, train.train_embedder, classifier.train_classifier:
        trainers.command(command.__name__.removeprefix("train_"))(with_shared_options(command))
    app.add_typer(trainers, name="train", rich_help_panel="Train and evaluate")
    app.add_typer(corpora.app, name="corpora", cls=_Commands, rich_help_panel="Study a corpus")
    return app


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Arguments and file names are UTF-8 all the same, which Python can be told only at start.
        os.execv(sys.executable, [sys.executable, "-P", "-X", "utf8", "-m", "poj", *sys.argv[1:]])
    exit_cleanly_on_signals()
    collect_garbage_seldom()
    try:
        with checked_output():
            make_app()(prog_name="poj")
    except (PojError, OSError) as error:
        note(f"poj: {error}")
        sys.exit(2)
