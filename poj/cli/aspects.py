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
    from poj.corpus import Source, Table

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
    from poj.inspect.pages import PAGE_FORMATS

    source = files.open()
    page = output if output and output.suffix.lower() in PAGE_FORMATS else None
    if page:
        _check_page(page, [source, model, words], mentions or as_json or bool(output_format))
    out = Output(None if page else output, [source, model, words], output_format, as_json)
    asked, table = _parsed(topics or []), source.table(numbered=True)
    origins = _origins(table, source)
    paths = _files(origins, source)
    groups = None if by is None else _groups(table, by, paths)
    classifier = poj.load_classifier(model, words=options.word_list(words))
    found = find_aspects(table.texts, asked or None, classifier=classifier)
    if not found.topics:
        note("Found no topics in these texts. Name some with --topic.")
    if page:
        from poj.inspect.aspects_page import write_aspects

        names = ", ".join(Path(one).name or one for one in files.sources or ())
        write_aspects(found, page, by=groups, source=names, rows=_places(origins, paths))
    elif mentions:
        _write_mentions(found, origins, groups, out)
    else:
        _write(found, table, groups, out)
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


def _origins(table: "Table", source: "Source") -> dict[str, Sequence[Any]]:
    """Each text's `row`, after any `file` and `sheet`."""
    from poj.corpus.origins import origin_columns

    columns = dict(zip(table.columns, zip(*table.rows, strict=True), strict=False))
    names = origin_columns(columns) if len(source.files) > 1 else []
    origins: dict[str, Sequence[Any]] = {name.partition("_")[0]: columns[name] for name in names}
    return origins or {"row": range(1, len(table.rows) + 1)}


def _groups(table: "Table", by: str, files: Sequence[Path]) -> list[Any]:
    from poj.corpus.columns import Names, listed
    from poj.corpus.origins import subfolder

    if found := Names("group", "", given=by).choose(table.columns):
        return [row[found[0]] for row in table.rows]
    folders = list(map(subfolder, files))
    if by == "folder" and any(folders):
        return folders
    choices = listed([*filter(None, table.columns), *["folder"] * any(folders)])
    raise InputError(f"There is nothing named {by!r} to compare by. Choose from {choices}.")


def _files(origins: dict[str, Sequence[Any]], source: "Source") -> list[Path]:
    """Each text's file within the input, or none if there is only one."""
    from poj.corpus.origins import relative_paths

    paths = relative_paths(source.paths)
    return [paths.get(name) or Path(name) for name in origins.get("file", ())]


def _places(origins: dict[str, Sequence[Any]], files: Sequence[Path]) -> list[str]:
    """Name each text as `a.csv, row 3`, with its folders only if two files share a name."""
    are_distinct = len({file.name for file in files}) == len(set(files))
    names = [file.name if are_distinct else file.as_posix() for file in files]
    columns = origins | {"file": names} if names else origins
    return [
        ", ".join([*filter(None, sources), f"row {row}"])
        for *sources, row in zip(*columns.values(), strict=True)
    ]


def _write_mentions(
    found: "Aspects", origins: dict[str, Sequence[Any]], groups: list[Any] | None, out: Output
) -> None:
    after = {} if groups is None else {"group": groups}
    rows = (
        [
            *(column[index] for column in origins.values()),
            *(topic, label, round(probability, 4), text),
            *(column[index] for column in after.values()),
        ]
        for index, topic, label, probability, text in found.mentions
    )
    out.table([*origins, "topic", "label", "probability", "text", *after], rows)


def _write(found: "Aspects", table: "Table", groups: list[Any] | None, out: Output) -> None:
    from poj.classifier.aspects import GroupSummary, TopicSummary
    from poj.corpus.parts import distinct

    if out.json and groups is not None:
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
