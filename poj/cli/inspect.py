"""Commands that study a corpus: concordance, frequencies, collocations, keywords and trend."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import poj
from poj.cli import options
from poj.cli.glosses import Glossing
from poj.cli.output import Output, note, refuse_overwriting, with_readings

if TYPE_CHECKING:
    from poj.corpus import Source
    from poj.inspect.concordances import Hit


_SPELLINGS_LISTED = 8


@dataclass
class Study(options.Files):
    """The options of the commands that count words into a table."""

    to: options.To = "tailo"
    words: options.Words = None
    as_json: options.Json = False
    output: options.OutputFile = None

    def prepare(self, unit: str = "lemma") -> "tuple[Source, poj.Tokenizer, Output]":
        source = self.open(unwrap=True, progress=True)
        out = Output(self.output, [source, self.words], json=self.as_json)
        return source, options.make_tokenizer(self.words, unit=unit), out


def concordance(
    files: options.Files,
    word: Annotated[str, typer.Argument(help="A word or phrase, in any spelling.")],
    width: Annotated[int, typer.Option(min=0, max=1000, help="Context on each side.")] = 30,
    limit: Annotated[
        int | None, typer.Option("--limit", "--top", "-k", min=1, help="Stop after this many.")
    ] = None,
    inside: Annotated[bool, typer.Option("--inside", help="Look inside longer words too.")] = False,
    sound: Annotated[bool, typer.Option("--sound", help="Find its homophones too.")] = False,
    words: options.Words = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    output: options.OutputFile = None,
) -> None:
    """Show a word in context (KWIC), in all its spellings. Exits with 1 if it is not found."""
    from poj.inspect.concordances import find_hits, homophone_advice
    from poj.inspect.matching import Matcher
    from poj.tokenizer.query import Query

    source = files.open(unwrap=True)
    out = Output(output, [source, words], json=as_json)
    tokenizer = options.make_tokenizer(words, unit="lemma")
    search = Matcher(word, tokenizer, sound, inside)
    if (likelier := Query(word, tokenizer).tokens) != search.query.tokens:
        note(f"Taking {word} as written. For {' '.join(likelier)}, type its tone.")
    spellings = _write_hits(islice(find_hits(search, source.parts(), width), limit), out, width)
    if homophones := homophone_advice(search):
        note(homophones)
    if not spellings:
        remedy = "" if inside else " --inside looks inside longer words too."
        note(f"{search.sought} was not found.{remedy}")
        raise typer.Exit(1)
    listed = ", ".join(f"{text} {n:,}" for text, n in spellings.most_common(_SPELLINGS_LISTED))
    note(f"{search.sought}: {spellings.total():,} shown, most often written {listed}")


def _write_hits(hits: "Iterable[Hit]", out: Output, width: int) -> Counter[str]:
    """Write each hit with its row's other columns, and count the spellings."""
    spellings = Counter[str]()

    def counted() -> "Iterator[Hit]":
        for hit in hits:
            spellings[hit.text] += 1
            yield hit

    if chosen := out.table_format():
        found = list(counted())
        others = list(dict.fromkeys(name for hit in found for name in hit.row))
        rows = ([*hit[:-1], *map(hit.row.get, others)] for hit in found)
        out.write([*poj.inspect.Hit._fields[:-1], *others], rows, chosen)
    else:
        with out.stream() as stream:
            stream.writelines(f"{hit.aligned(width)}\n" for hit in counted())
    return spellings


def frequencies(
    study: Study,
    glossing: Glossing,
    by: options.By = None,
    bin: options.Bin = None,
    top: options.Top = 20,
    unit: options.Unit = "lemma",
) -> None:
    """Count the commonest words, with all their spellings together."""
    source, tokenizer, out = study.prepare(unit)
    if by or bin:
        found = poj.inspect.frequencies_by(source, by, bin=bin, top=top, tokenizer=tokenizer)
        glossing.write(out, poj.inspect.GroupFrequency, found, study.to)
    else:
        counted = poj.inspect.frequencies(source, top=top, tokenizer=tokenizer)
        glossing.write(out, poj.inspect.Frequency, counted, study.to)


def collocations(
    study: Study,
    word: Annotated[str | None, typer.Option(help="Only pairs that hold this word.")] = None,
    top: options.Top = 20,
    min_count: Annotated[int, typer.Option(min=1, help="Skip pairs rarer than this.")] = 3,
    measure: Annotated[
        Literal["likelihood", "pmi"], typer.Option(help="pmi favours rare, fixed pairs.")
    ] = "likelihood",
) -> None:
    """Find words that stand side by side more often than chance."""
    source, tokenizer, out = study.prepare()
    pairs = poj.inspect.collocations(
        source, word=word, top=top, min_count=min_count, measure=measure, tokenizer=tokenizer
    )
    out.records(poj.inspect.Collocation, with_readings(pairs, study.to, fields=("first", "second")))
    if not pairs:
        note(f"No such pair occurs {min_count} times. Lower --min-count or add text.")


def keywords(
    study: Study,
    glossing: Glossing,
    by: options.By = None,
    bin: options.Bin = None,
    top: options.Top = 20,
    min_count: Annotated[int, typer.Option(min=1, help="Skip words rarer in the group.")] = 1,
) -> None:
    """Rank the words that set each year or group apart (keyness)."""
    source, tokenizer, out = study.prepare()
    found = poj.inspect.keywords(
        source, by, bin=bin, top=top, min_count=min_count, tokenizer=tokenizer
    )
    glossing.write(out, poj.inspect.Keyword, found, study.to)
    if not found:
        note("No group uses a word more than the others do. Lower --min-count or add text.")


def trend(
    files: options.Files,
    word: Annotated[str, typer.Argument(help="A word or phrase, or several with commas between.")],
    by: options.By = None,
    bin: options.Bin = None,
    to: options.To = "tailo",
    words: options.Words = None,
    as_json: options.Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .png, .svg or .pdf file, or a table.")
    ] = None,
) -> None:
    """Count or draw a word's use over time, or in each group."""
    from poj.inspect.figures import PICTURE_FORMATS

    source = files.open(unwrap=True, progress=True)
    picture = output if output and output.suffix.lower() in PICTURE_FORMATS else None
    refuse_overwriting(picture, [source, words])
    out = Output(None if picture else output, [source, words], json=as_json)
    sought = list(filter(str.strip, re.split("[,，、]", word)))
    found = poj.inspect.trend(
        sought, source, by, bin=bin, tokenizer=options.make_tokenizer(words, unit="lemma")
    )
    if picture:
        found.save(picture, to)
        note(f"Drew {', '.join(sought)} in {picture}.")
    if as_json or not picture:
        out.records(poj.inspect.Use, with_readings(found, to))
