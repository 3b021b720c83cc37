"""Commands for looking at texts and at what the models learned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from poj.cli import options
from poj.cli.models import Models, load_models
from poj.cli.output import Output, refuse_overwriting
from poj.cli.readings import To, with_readings

if TYPE_CHECKING:
    from poj.inspect.concordances import Hit

app = typer.Typer()

_SPELLINGS_LISTED = 8


@app.command()
def concordance(
    word: Annotated[str, typer.Argument(help="A word or phrase, in any spelling.")],
    sources: options.Sources = None,
    width: Annotated[int, typer.Option(min=0, max=1000, help="Context on each side.")] = 30,
    limit: Annotated[
        int | None, typer.Option("--limit", "--top", "-k", min=1, help="Stop after this many.")
    ] = None,
    inside: Annotated[bool, typer.Option("--inside", help="Look inside longer words too.")] = False,
    sound: Annotated[bool, typer.Option("--sound", help="Find its homophones too.")] = False,
    words: options.Words = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Show a word in context, in all its spellings. Exits with 1 if it is not found."""
    from poj.inspect.concordances import Concordancer
    from poj.tokenizer.query import Query

    source = options.source(sources, encoding, text_column, sheet, unwrap=True)
    out = Output(output, [source, words], json=as_json)
    tokenizer = options.make_tokenizer(words, unit="lemma")
    search = Concordancer(word, tokenizer, sound, inside)
    if (likelier := Query(word, tokenizer).tokens) != search.query.tokens:
        options.note(f"Taking {word} as written. For {' '.join(likelier)}, type its tone.")
    spellings = _write_hits(islice(search.hits(source.parts(), width), limit), out, width)
    if note := search.homophone_note():
        options.note(note)
    if not spellings:
        remedy = "" if inside else " --inside looks inside longer words too."
        options.note(f"{search.sought} was not found.{remedy}")
        raise typer.Exit(1)
    listed = ", ".join(f"{text} {n:,}" for text, n in spellings.most_common(_SPELLINGS_LISTED))
    options.note(f"{search.sought}: {spellings.total():,} shown, most often written {listed}")


def _write_hits(hits: Iterable[Hit], out: Output, width: int) -> Counter[str]:
    """Write each hit with its row's other columns, and count the spellings."""
    from poj.inspect.concordances import Hit

    spellings = Counter[str]()

    def counted() -> Iterator[Hit]:
        for hit in hits:
            spellings[hit.text] += 1
            yield hit

    if chosen := out.table_format():
        found = list(counted())
        others = list(dict.fromkeys(name for hit in found for name in hit.row))
        rows = ([*hit[:-1], *map(hit.row.get, others)] for hit in found)
        out.write([*Hit._fields[:-1], *others], rows, chosen)
    else:
        with out.stream() as stream:
            stream.writelines(f"{hit.aligned(width)}\n" for hit in counted())
    return spellings


@app.command()
def frequencies(
    sources: options.Sources = None,
    by: options.By = None,
    bin: options.Bin = None,
    top: options.Top = 20,
    unit: options.Unit = "lemma",
    to: To = "tailo",
    words: options.Words = None,
    as_json: options.Json = False,
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Count the commonest words, with all their spellings together."""
    from poj import inspect
    from poj.inspect.counts import Frequency

    source = options.source(sources, encoding, text_column, sheet, unwrap=True, progress=True)
    out = Output(output, [source, words], json=as_json)
    tokenizer = options.make_tokenizer(words, unit=unit)
    if by or bin:
        found = inspect.frequencies_by(source, by, bin=bin, top=top, tokenizer=tokenizer)
        out.records(inspect.GroupFrequency, with_readings(found, to))
    else:
        counted = inspect.frequencies(source, top=top, tokenizer=tokenizer)
        out.records(Frequency, with_readings(counted, to))


@app.command()
def collocations(
    sources: options.Sources = None,
    word: Annotated[str | None, typer.Option(help="Only pairs that hold this word.")] = None,
    top: options.Top = 20,
    min_count: Annotated[int, typer.Option(min=1, help="Skip pairs rarer than this.")] = 3,
    measure: Annotated[
        Literal["likelihood", "pmi"], typer.Option(help="pmi favours rare, fixed pairs.")
    ] = "likelihood",
    to: To = "tailo",
    words: options.Words = None,
    as_json: options.Json = False,
    output: options.OutputFile = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Find words that stand side by side more often than chance."""
    from poj import inspect
    from poj.inspect.counts import Collocation

    source = options.source(sources, encoding, text_column, sheet, unwrap=True, progress=True)
    out = Output(output, [source, words], json=as_json)
    tokenizer = options.make_tokenizer(words, unit="lemma")
    pairs = inspect.collocations(
        source, word=word, top=top, min_count=min_count, measure=measure, tokenizer=tokenizer
    )
    out.records(Collocation, with_readings(pairs, to, fields=("first", "second")))
    if not pairs:
        options.note(f"No such pair occurs {min_count} times. Lower --min-count or add text.")


@app.command("map")
def draw_map(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Default: the commonest words.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="An .html, .svg, .png or .pdf file.")
    ] = Path("map.html"),
    neighbors: Annotated[int, typer.Option(min=0, help="How many to add for each word.")] = 10,
    top: Annotated[
        int, typer.Option("--top", "-k", min=1, help="How many common words, without WORD.")
    ] = 150,
    method: Annotated[
        Literal["tsne", "pca"], typer.Option(help="tsne keeps near words near; pca, far ones far.")
    ] = "tsne",
    models: Models = None,
    seed: options.Seed = 0,
    to: To = "tailo",
) -> None:
    """Draw words so that those used alike lie close together."""
    from poj.inspect.maps import map_format, word_map
    from poj.inspect.side_by_side import paired_maps

    map_format(output)
    refuse_overwriting(output, models or ())
    loaded = load_models(models, words or ())
    settings: dict[str, Any] = {
        "neighbors": neighbors,
        "top": top,
        "method": method,
        "seed": seed,
        "to": to,
    }
    if len(loaded) > 1:
        paired_maps(words or (), loaded, **settings).save(output)
        options.note(f"Drew {' beside '.join(loaded)} in {output}.")
        return
    drawn = word_map(words or (), *loaded.values(), **settings)
    drawn.save(output)
    options.note(f"Drew {len(drawn.points):,} words in {output}.")
