"""`poj serve`, which answers other programs over HTTP."""

from pathlib import Path
from typing import Annotated

import typer

from poj.cli.models import by_role
from poj.cli.output import note
from poj.errors import InputError


def serve(
    models: Annotated[
        list[Path] | None,
        typer.Option("--model", help="Your sentence model, vectors or classifier. Repeat it."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The IP address to listen on. Any other needs a key.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 is any free port.")] = 8000,
    key: Annotated[
        str | None,
        typer.Option(envvar="POJ_API_KEY", help="The API key that clients must send."),
    ] = None,
) -> None:
    """Serve embeddings as OpenAI's API does, with classifying and tokenising."""
    from poj import server

    given = by_role(models or [], "Give a sentence model, vectors or a classifier.")
    if "embedder" in given and "vectors" in given:
        raise InputError("Embeddings come from one --model: a sentence model or vectors, not both.")
    embedder = given.get("embedder") or given.get("vectors")
    server.serve(embedder, given.get("classifier"), host=host, port=port, key=key, announce=note)
