"""Commands that write Hokkien in another system."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from poj.cli import options
from poj.cli.output import Output, refuse_overwriting
from poj.cli.workers import Workers, spread_for
from poj.errors import InputError
from poj.orthography.systems import Readable, System

if TYPE_CHECKING:
    from poj.corpus import Source


_HAN_COLUMNS = "han hanji hanlo hànlô 漢字 汉字 漢羅"
_TITLE_LENGTH = 40

Target = Annotated[System, typer.Option(help="The system to write.")]
WrittenIn = Annotated[
    Readable | None,
    typer.Option("--from", help="The input's system. Needed for some Zhuyin and TLPA."),
]
Sandhi = Annotated[bool, typer.Option("--sandhi", help="Write the tones as they are said.")]
Numbers = Annotated[Literal["keep", "read"], typer.Option(help="Keep digits, or say them.")]
Accent = Annotated[
    str | None,
    typer.Option(
        help="north, south, lukang, sanxia, taipei, yilan, tainan, kaohsiung, kinmen, magong, "
        "hsinchu or taichung."
    ),
]


def in_one_call(rewrite: Callable[[str], str], texts: list[str]) -> list[str]:
    """Rewrite a batch of texts as one, with a function that keeps line breaks."""
    lines = rewrite("\n".join(texts)).split("\n")
    if len(lines) == len(texts):
        return lines
    rest = iter(lines)
    return ["\n".join(islice(rest, text.count("\n") + 1)) for text in texts]


def convert(
    files: options.Files,
    to: Target = "tailo",
    written_in: WrittenIn = None,
    output: options.OutputFile = None,
    output_format: options.OutputFormat = None,
) -> None:
    """Respell romanised text in another system, guessing no tone."""
    from poj import orthography

    source = files.open()
    out = Output(output, [source], output_format)
    rewrite = partial(orthography.convert, to=to, written_in=written_in)
    out.lines(source, to, partial(in_one_call, rewrite))


def romanize(
    files: options.Files,
    to: Target = "tailo",
    written_in: WrittenIn = None,
    sandhi: Sandhi = False,
    accent: Accent = None,
    numbers: Numbers = "keep",
    style: Annotated[
        Literal["plain", "print"], typer.Option(help="print adds capitals and Western punctuation.")
    ] = "plain",
    words: options.Words = None,
    rejoin: options.Rejoin = False,
    output: options.OutputFile = None,
    output_format: options.OutputFormat = None,
    workers: Workers = None,
) -> None:
    """Write any text in one system, reading Han and restoring tones."""
    from poj.speech import Voice
    from poj.tokenizer.language import LanguageWatch

    voice = Voice(to, sandhi, accent, numbers, style)  # It refuses a wrong accent at once.
    source = files.open()
    out = Output(output, [source, words], output_format)
    tokenizer = options.make_tokenizer(words, rejoin=rejoin)
    rewrite = partial(tokenizer.romanize, **vars(voice), written_in=written_in)
    with LanguageWatch() as watch:
        # Text in a named system is Hokkien, even where the tokenizer could not tell.
        spread = spread_for(source, workers, None if written_in else watch)
        out.lines(source, to, partial(in_one_call, rewrite), spread)


def ruby(
    files: options.Files,
    roman: Annotated[
        Path | None, typer.Option(help="A file with the romanisation, line for line.")
    ] = None,
    roman_column: Annotated[
        str | None, typer.Option(help="The column of a table that holds the romanisation.")
    ] = None,
    to: Target = "tailo",
    written_in: WrittenIn = None,
    sandhi: Sandhi = False,
    accent: Accent = None,
    numbers: Numbers = "keep",
    words: options.Words = None,
    output: options.OutputFile = None,
) -> None:
    """Write an HTML page with readings above the characters, from one script or both."""
    from poj.corpus.writing import writing_text
    from poj.speech import Voice
    from poj.tokenizer.ruby_html import page_pieces
    from poj.tokenizer.ruby_markup import ruby_sections

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"poj ruby writes HTML, so end the name {output} with .html.")
    source = files.open()
    refuse_overwriting(output, [source, roman, words])
    if roman and roman_column:
        raise InputError("Give --roman or --roman-column, not both.")
    han, readings = (
        _both_scripts(source, roman_column) if roman_column else ("\n".join(source), None)
    )
    if roman:
        readings = "\n".join(options.Reading(files.encoding).source([str(roman)]))
    tokenizer = options.make_tokenizer(words)
    body = ruby_sections(han, readings, Voice(to, sandhi, accent, numbers), written_in, tokenizer)
    page = page_pieces(body, title=han.strip().partition("\n")[0][:_TITLE_LENGTH])
    with writing_text(output) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(page)


def _both_scripts(source: "Source", roman_column: str) -> tuple[str, str]:
    """Return a table's two columns as texts with a line for each row."""
    from poj.corpus.columns import Names

    table = source.table()
    roman = Names("romanisation", "", given=roman_column).choose(table.columns)
    named = Names("characters", _HAN_COLUMNS).find(table.columns)
    han = named[0] if named and source.text.given is None else table.text_index
    if not roman or roman[0] == han:
        raise InputError(
            "Name two columns with --text-column and --roman-column. "
            f"The table has: {', '.join(table.columns)}."
        )
    ours, theirs = (
        "\n".join(
            "" if row[index] is None else str(row[index]).replace("\n", " ") for row in table.rows
        )
        for index in (han, roman[0])
    )
    return ours, theirs
