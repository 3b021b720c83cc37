"""`poj corpora`: list and fetch the public corpora."""

from pathlib import Path
from typing import Annotated

import typer

from poj.cli.output import print_json

app = typer.Typer(help="List and fetch public corpora.", no_args_is_help=True)


@app.command("list")
def list_corpora(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show the public corpora, their terms and which of them you have fetched."""
    from poj.corpus import load_catalogue

    for corpus in load_catalogue().values():
        fetched = corpus.cache_path.is_file()
        if as_json:
            print_json(corpus._asdict() | {"fetched": fetched})
        else:
            typer.echo(f"{corpus.summary}\n  Fetched: {'yes' if fetched else 'no'}\n")


@app.command()
def fetch(
    names: Annotated[list[str], typer.Argument(help="Names from `poj corpora list`.")],
    archives: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="Take the archives from this folder."),
    ] = None,
) -> None:
    """Download corpora into your cache. Their names then work wherever a path does."""
    from poj.corpus import fetch_corpus, find_corpus

    for corpus in [find_corpus(name) for name in names]:
        typer.echo(corpus.summary)
        typer.echo(f"  Verified and saved as {fetch_corpus(corpus.name, archives, progress=True)}")
