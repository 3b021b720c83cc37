"""The command that proofreads."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated

import typer

from poj.cli import options
from poj.cli.converter import in_one_call
from poj.cli.output import Output, Rewrite
from poj.orthography.problems import KINDS, Problem

if TYPE_CHECKING:
    from poj.corpus import Source

Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KINDS",
        help=f"Look only for these: {', '.join(KINDS)}. The first four are also called syllables.",
    ),
]
Skip = Annotated[list[str] | None, typer.Option(metavar="KINDS", help="Leave these kinds out.")]
Fix = Annotated[
    bool, typer.Option("--fix", help="Write the text with the problems that are clear mended.")
]


def check(
    files: options.Files,
    fix: Fix = False,
    only: Only = None,
    skip: Skip = None,
    words: options.Words = None,
    as_json: options.Json = False,
    output: options.OutputFile = None,
) -> None:
    """Proofread characters, tones, hyphens and spelling. Exits with 1 if it reports a problem."""
    from poj.tokenizer.proofreading import Proofreader

    proofreader = Proofreader(only or None, skip, options.word_list(words))
    source = files.open()
    out = Output(output, [source, words], json=as_json, subtitles=fix)
    if fix:
        _write_fixed(source, out, partial(in_one_call, proofreader.fix))
        return
    found = (
        (part.place, problem)
        for part in source.parts()
        for problem in proofreader.problems(part.texts())
    )
    first = list(islice(found, 1))
    _write_problems(chain(first, found), out)
    raise typer.Exit(len(first))


def _write_fixed(source: "Source", out: Output, fix: Rewrite) -> None:
    from poj.corpus.copies import file_to_copy, write_copy

    if out.path and not out.table_format() and (file := file_to_copy(source, out.path)):
        write_copy(file, out.path, fix)
    else:
        out.lines(source, "fixed", fix)


def _write_problems(problems: Iterator[tuple[str, Problem]], out: Output) -> None:
    if chosen := out.table_format():
        rows = ([name, *problem] for name, problem in problems)
        out.write(["file", *Problem._fields], rows, chosen)
    else:
        with out.stream() as stream:
            stream.writelines(f"{name}:{problem}\n" for name, problem in problems)
