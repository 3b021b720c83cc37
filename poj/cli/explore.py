"""`poj explore`, which serves the explorer."""

from pathlib import Path
from typing import Annotated, Any

import typer

import poj
from poj.cli import options
from poj.cli.models import by_role
from poj.cli.output import note
from poj.errors import InputError


def explore(
    reading: options.Reading,
    texts: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH",
            help="A file, folder, corpus or saved index to search. Repeat it for more files. "
            "Default: the bundled reviews.",
        ),
    ] = None,
    models: Annotated[
        list[Path] | None,
        typer.Option("--model", help="Your vectors, classifier or sentence model. Repeat it."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 is any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Look up words, read texts and search them, on a page that only this computer can open."""
    given = by_role(models or [], "Give it as --texts.") | {"texts": _opened(texts, reading)}
    poj.inspect.explore(**given, port=port, browser=browser, announce=note)


def _opened(texts: list[str] | None, reading: options.Reading) -> Any:
    from poj._utils.storage import is_model

    saved = [one for one in texts or () if is_model(one)]
    if texts and not saved:
        return reading.source(texts)
    if any(reading.as_dict().values()):
        raise InputError("--encoding, --text-column and --sheet need files, given with --texts.")
    if saved and texts != saved[:1]:
        raise InputError(f"{saved[0]} is a saved index, so give it as the only --texts.")
    return saved[0] if saved else None
