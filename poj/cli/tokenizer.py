"""`tokenize`, `han`, `standardize` and `language`: a line or row out for each one in."""

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from poj.cli import options
from poj.cli.output import Output, note
from poj.cli.workers import Workers, spread_for

if TYPE_CHECKING:
    from poj.tokenizer import Tokenizer


def _token_records(tokenizer: "Tokenizer", texts: list[str]) -> list[list[Any]]:
    return [[[token._asdict() for token in tokens]] for tokens in tokenizer.tokens_all(texts)]


def _json_lines(tokenizer: "Tokenizer", texts: list[str]) -> list[str]:
    return [json.dumps(one, ensure_ascii=False) for (one,) in _token_records(tokenizer, texts)]


def _in_characters(tokenizer: "Tokenizer", texts: list[str]) -> Iterator[str]:
    for analysis in tokenizer.analyze_all(texts):
        yield from analysis.han()


def _languages(texts: list[str]) -> list[tuple[str, float]]:
    from poj.tokenizer.language import languages

    return [(name, round(chance, 4)) for name, chance in languages(texts)]


def _are_in(language: str, texts: list[str]) -> list[bool]:
    return [name == language for name, _ in _languages(texts)]


def tokenize(
    files: options.Files,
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
    output_format: options.OutputFormat = None,
    workers: Workers = None,
) -> None:
    """Turn text in any spelling into canonical tokens."""
    # Offsets count from the start of a line as it stands in the file.
    source = files.open(unwrap=not as_json)
    out = Output(output, [source, words], output_format, subtitles=not as_json)
    tokenizer = options.make_tokenizer(
        words, unit=unit, han=han, tones=tones, joiner=joiner, rejoin=rejoin
    )
    spread = spread_for(source, workers)
    if as_json and out.table_format():
        out.added(source, ["tokens"], partial(_token_records, tokenizer), spread=spread)
    elif as_json:
        out.lines(source, "tokens", partial(_json_lines, tokenizer), spread)
    else:
        out.lines(source, "tokens", tokenizer.normalize_all, spread)


def han(
    files: options.Files,
    words: options.Words = None,
    output: options.OutputFile = None,
    output_format: options.OutputFormat = None,
    workers: Workers = None,
) -> None:
    """Write any text in the Ministry's characters, chosen in context."""
    from poj.tokenizer.language import LanguageWatch

    source = files.open(unwrap=True)
    out = Output(output, [source, words], output_format)
    rewrite = partial(_in_characters, options.make_tokenizer(words))
    with LanguageWatch() as watch:
        out.lines(source, "han", rewrite, spread_for(source, workers, watch))


def standardize(
    files: options.Files,
    words: options.Words = None,
    output: options.OutputFile = None,
    output_format: options.OutputFormat = None,
    workers: Workers = None,
) -> None:
    """Rewrite any spelling, folk ones too, in the Ministry's characters."""
    source = files.open(unwrap=True)
    out = Output(output, [source, words], output_format)
    rewrite = options.make_tokenizer(words).standardize_all
    out.lines(source, "standard", rewrite, spread_for(source, workers))


def language(
    files: options.Files,
    keep: Annotated[
        Literal["hokkien", "mandarin", "other"] | None,
        typer.Option(help="Write only the lines or rows in this language, as they are."),
    ] = None,
    as_json: options.Json = False,
    output: options.OutputFile = None,
    output_format: options.OutputFormat = None,
    workers: Workers = None,
) -> None:
    """Say whether each line or row is Hokkien, Mandarin or another language."""
    source = files.open()
    out = Output(output, [source], output_format, as_json)
    spread = spread_for(source, workers)
    if keep:
        kept, total = out.filtered(source, partial(_are_in, keep), spread)
        note(f"Kept {kept:,} of {total:,}.")
        return
    out.added(
        source,
        ["language", "probability"],
        _languages,
        lambda text, cells: f"{cells[0]}\t{cells[1]:.3f}\t{text}",
        spread,
    )
