"""The command that proofreads."""

from functools import partial
from itertools import chain, islice
from typing import Annotated

import typer

from poj.cli import options
from poj.cli.converter import in_one_call
from poj.cli.output import Output
from poj.orthography.problems import KINDS, Problem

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
        out.lines(source, "fixed", partial(in_one_call, proofreader.fix))
        return
    found = (
        (part.place, problem)
        for part in source.parts()
        for problem in proofreader.problems(text.replace("\n", " ") for text in part.texts())
    )
    first = list(islice(found, 1))
    problems = chain(first, found)
    if chosen := out.table_format():
        rows = ([name, *problem] for name, problem in problems)
        out.write(["file", *Problem._fields], rows, chosen)
    else:
        with out.stream() as stream:
            stream.writelines(f"{name}:{problem}\n" for name, problem in problems)
    raise typer.Exit(len(first))
