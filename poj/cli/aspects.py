"""`poj aspects`: the topics of reviews, and the sentiment on each."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import poj
from poj.cli import options
from poj.cli.classifier import Slang
from poj.cli.output import Output, note, refuse_overwriting
from poj.errors import InputError

if TYPE_CHECKING:
    from poj.classifier.aspects import Aspects
    from poj.corpus import Table

_WORDS_SHOWN = 12


def aspects(
    files: options.Files,
    topics: Annotated[
        list[str] | None,
        typer.Option(
            "--topic",
            "-t",
            metavar="NAME[=WORD,...]",
            help="Repeat it. Any spelling, Mandarin or English. Default: find the topics.",
        ),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="Compare by a column, or folder, file or sheet. Dates go by month.",
        ),
    ] = None,
    mentions: Annotated[
        bool, typer.Option("--mentions", help="Give a row for each mention.")
    ] = False,
    model: options.Model = None,
    words: Slang = None,
    output_format: options.OutputFormat = None,
    as_json: Annotated[bool, typer.Option("--json", help="Give the summary as JSON.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="An .html report, or a table with a column for each topic."
        ),
    ] = None,
) -> None:
    """Find what reviews praise and complain of, topic by topic."""
    from poj.classifier.aspects import aspects as find_aspects

    source = files.open()
    page = output if output and output.suffix.lower() in (".html", ".htm") else None
    if page:
        _check_page(page, [source, model, words], mentions or as_json or bool(output_format))
    out = Output(None if page else output, [source, model, words], output_format, as_json)
    asked, table = _parsed(topics or []), source.table(numbered=True)
    groups = None if by is None else _groups(table, by)
    classifier = poj.load_classifier(model, words=options.word_list(words))
    found = find_aspects(table.texts, asked or None, classifier=classifier)
    if not found.topics:
        note("Found no topics in these texts. Name some with --topic.")
    if page:
        from poj.inspect.aspects_page import write_aspects

        names = ", ".join(Path(one).name or one for one in files.sources or ())
        rows = _places(table) if len(source.files) > 1 else None
        write_aspects(found, page, by=groups, source=names, rows=rows)
    else:
        _write(found, table, groups, out, mentions)
    if output and not (mentions or as_json or (not page and not out.table_format())):
        typer.echo(_described(found, groups))
    if output:
        note(f"Wrote {output}.")


def _check_page(page: Path, inputs: list[Any], asks_for_table: bool) -> None:
    if asks_for_table:
        raise InputError(f"{page} is a page, but --mentions, --json and --format ask for a table.")
    if page.expanduser().is_dir():
        raise InputError(f"{page} is a folder. Give a file name.")
    refuse_overwriting(page, inputs)


def _parsed(topics: Sequence[str]) -> dict[str, list[str]]:
    """Read `價格=貴,俗`. A name that is given twice gathers its examples."""
    parsed: dict[str, list[str]] = {}
    for topic in topics:
        names, *examples = (
            re.split("[,，、]", part) for part in re.split("[=＝]", topic, maxsplit=1)
        )
        if len(names) > 1:
            raise InputError(
                f"--topic {topic} has several names. Repeat --topic, or write NAME=WORD,WORD."
            )
        own = parsed.setdefault(names[0].strip(), [])
        own += [word.strip() for words in examples for word in words if word.strip()]
    return parsed


def _groups(table: "Table", by: str) -> list[Any]:
    from poj.corpus.columns import Names, listed

    if found := Names("group", "", given=by).choose(table.columns):
        return [row[found[0]] for row in table.rows]
    if by == "folder" and "file" in table.columns:
        return [Path(str(file)).absolute().parent.name for file in _groups(table, "file")]
    choices = listed([*filter(None, table.columns), *["folder"] * ("file" in table.columns)])
    raise InputError(f"There is nothing named {by!r} to compare by. Choose from {choices}.")


def _places(table: "Table") -> list[str]:
    """Say where each row of several files is, by the columns that were added last."""
    files = [
        place for place, name in enumerate(table.columns) if re.fullmatch(r"file(_\d+)?", name)
    ]
    return [
        ", ".join([*(Path(str(row[place])).name for place in files[-1:]), f"row {row[-1]}"])
        for row in table.rows
    ]


def _write(
    found: "Aspects", table: "Table", groups: list[Any] | None, out: Output, mentions: bool
) -> None:
    from poj.classifier.aspects import GroupSummary, TopicSummary
    from poj.corpus.parts import distinct

    if mentions:
        columns = [
            "row",
            "topic",
            "label",
            "probability",
            "text",
            *["group"] * (groups is not None),
        ]
        rows = (
            [index + 1, topic, label, round(chance, 4), text, *(groups or [])[index : index + 1]]
            for index, topic, label, chance, text in found.mentions
        )
        out.table(columns, rows)
    elif out.json and groups is not None:
        out.records(GroupSummary, found.by(groups))
    elif out.json:
        out.records(TopicSummary, found.summary)
    elif out.table_format():
        pairs = zip(table.rows, found.table(), strict=True)
        cells = ([*row, *verdicts.values()] for row, verdicts in pairs)
        out.table(distinct([*table.columns, *found.topics]), cells)
    else:
        with out.stream() as stream:
            stream.write(f"{_described(found, groups)}\n")


def _described(found: "Aspects", groups: list[Any] | None) -> str:
    blocks = []
    if found.topics:
        used = (
            f"  {one.topic}: {' '.join(one.words[:_WORDS_SHOWN]) or 'none in these texts'}"
            + " …" * (len(one.words) > _WORDS_SHOWN)
            for one in found.summary
        )
        blocks += [str(found), "\n".join(["Words used", *used])]
    if found.topics and groups is not None:
        blocks.append(str(found.by(groups)))
    others = f"Opinions that fit no topic: {len(found.others):,}."
    if further := ", ".join(f"{one.topic} ({one.opinions:,})" for one in found.suggestions):
        others += f" They suggest {further}."
    return "\n\n".join([*blocks, others])
