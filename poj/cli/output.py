"""Where a command's results go: standard output or `-o`, in the format that its suffix names."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, compress
from pathlib import Path
from stat import S_ISREG
from typing import TYPE_CHECKING, Any, TextIO

import typer

from poj._utils.display import text_table
from poj.errors import InputError
from poj.orthography.systems import System

if TYPE_CHECKING:
    from poj.cli.workers import Spread
    from poj.corpus import Source
    from poj.corpus.files import File
    from poj.corpus.parts import Batch

Inputs = Iterable["Source | str | Path | None"]
Rewrite = Callable[[list[str]], Iterable[str]]
Compute = Callable[[list[str]], Iterable[Sequence[Any]]]


def refuse_overwriting(output: Path | None, inputs: Inputs) -> None:
    """Stop an output from replacing an input, a file in an input folder, or a read-only file.

    With no `output`, stop the shell from appending the results to an input as it is read.
    """
    target = None if output is None else output.expanduser()
    written = _identity(sys.stdout if target is None else target)
    if written is None or (target is None and not S_ISREG(written[0])):
        return
    around = {written, *map(_identity, target.resolve().parents if target else ())}
    for path in _paths(inputs):
        read = _identity(sys.stdin if path == Path("-") else path)
        if read in around and read and (S_ISREG(read[0]) or path.is_dir()):
            place = output or "standard output"
            raise InputError(f"Writing to {place} would overwrite the input. Choose another name.")
    if output is not None:
        from poj._utils.storage import check_writable

        check_writable(output)


def check_model_output(output: Path, inputs: Inputs) -> None:
    """Refuse, before any training, a folder that holds an input or anything but a model."""
    from poj._utils.storage import check_model_target

    refuse_overwriting(output, inputs)
    check_model_target(output)


def is_standard_output(path: Path) -> bool:
    return (_identity(path) or ()) == _identity(sys.stdout)


def _paths(inputs: Inputs) -> Iterator[Path]:
    for one in filter(None, inputs):
        yield from [Path(one).expanduser()] if isinstance(one, str | Path) else one.paths


def _identity(file: Path | TextIO) -> tuple[int, int, int] | None:
    with suppress(OSError, ValueError, AttributeError):  # It is missing, or not a real stream.
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        return status.st_mode, status.st_dev, status.st_ino
    return None


class Output:
    """Make one before any slow work: it refuses a wrong suffix, and overwriting an input.

    `format` is "text" or a table format. It is None until the options or the suffix choose one.
    """

    def __init__(
        self,
        path: Path | None,
        inputs: Inputs = (),
        format: str | None = None,
        json: bool = False,
        subtitles: bool = True,
    ) -> None:
        """`format` and `json` are the command's --format and --json.

        `subtitles` is False if the command's lines could not stand in a subtitle.
        """
        inputs = list(inputs)
        refuse_overwriting(path, inputs)
        self.path, self.json = path, json
        self._subtitles = (
            _subtitles_for(path, inputs) if subtitles and not (format or json) else None
        )
        self.format = format if path is None or self._subtitles else _format_of(path, format, json)

    @contextmanager
    def stream(self) -> Iterator[TextIO]:
        """Yield standard output, or a text file that appears only when it is complete."""
        if self.path is None:
            yield sys.stdout
            return
        from poj.corpus.writing import writing_text

        if self._subtitles:
            raise InputError(f"This command writes no subtitles, so give {self.path} another name.")
        with writing_text(self.path) as stream:
            yield stream

    def table_format(self, as_json: str = "jsonl") -> str | None:
        """Return the table format that was asked for, or None for text."""
        chosen = self.format or (as_json if self.json else "text")
        return None if chosen == "text" else chosen

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Write a table. As text it is aligned, and --json gives one array."""
        if chosen := self.table_format("json"):
            self.write(columns, rows, chosen)
            return
        body = list(rows)
        with self.stream() as stream:
            stream.write(f"{text_table(columns, body)}\n" if body else "")

    def records(self, kind: Any, records: Iterable[Sequence[Any]]) -> None:
        """Write named tuples of one kind as a table."""
        self.table(kind._fields, records)

    def write(self, columns: Sequence[str], rows: Iterable[Sequence[Any]], format: str) -> None:
        """Stream a table in one of the table formats."""
        from poj.corpus import write_table

        write_table(columns, rows, self.path or sys.stdout, format)

    def lines(self, source: Source, column: str, rewrite: Rewrite, spread: Spread = map) -> None:
        """Write a line for each text, or in a table format its row with `column` added.

        Subtitles that are written to subtitles keep their times and tags.
        """
        if self._subtitles and self.path:
            from poj.corpus.subtitles import rewrite_subtitles

            rewrite_subtitles(
                self._subtitles,
                self.path,
                lambda texts: chain.from_iterable(spread(rewrite, [texts])),
            )
        elif self.table_format():
            self.added(source, [column], partial(_as_cells, rewrite), spread=spread)
        else:
            self._write_lines(spread(rewrite, source.batches()))

    def added(
        self,
        source: Source,
        columns: Sequence[str],
        compute: Compute,
        line: Callable[[str, Sequence[Any]], str] = lambda text, cells: text,
        spread: Spread = map,
    ) -> None:
        """Write each row with the `columns` that `compute` gives for a batch of texts.

        Unless a format was chosen, a table gives CSV, and running text `line(text, cells)`.
        """
        part, is_table = source.whole()
        results = _with_results(part.batches, compute, spread)
        if chosen := self._format_for(is_table):
            rows = (
                [*row, *cells]
                for batch, computed in results
                for row, cells in zip(batch.rows, computed, strict=True)
            )
            self.write([*part.columns, *columns], rows, chosen)
        else:
            self._write_lines(map(line, batch.texts, computed) for batch, computed in results)

    def filtered(
        self, source: Source, test: Callable[[list[str]], Iterable[bool]], spread: Spread = map
    ) -> tuple[int, int]:
        """Write the lines or rows whose texts pass a test. Return how many did, and of how many."""
        part, is_table = source.whole()
        results, verdicts = _with_results(part.batches, test, spread), Counter[bool]()

        def passed(items: Iterable[Any], found: Iterable[bool]) -> Iterator[Any]:
            verdicts.update(found := list(found))
            return compress(items, found)

        if chosen := self._format_for(is_table):
            rows = (row for batch, found in results for row in passed(batch.rows, found))
            self.write(part.columns, rows, chosen)
        else:
            self._write_lines(passed(batch.texts, found) for batch, found in results)
        return verdicts[True], verdicts.total()

    def _format_for(self, is_table: bool) -> str | None:
        return self.table_format() or ("csv" if is_table and not self.format else None)

    def _write_lines(self, batches: Iterable[Iterable[str]]) -> None:
        with self.stream() as stream:
            for lines in map(list, batches):
                block = "\n".join([*lines, ""])
                if block.count("\n") > len(lines):  # A table's cell may hold line breaks.
                    block = "".join(line.replace("\n", " ") + "\n" for line in lines)
                stream.write(block)
                stream.flush()


def _as_cells(rewrite: Rewrite, texts: list[str]) -> Iterator[tuple[str]]:
    return zip(rewrite(texts))


def _with_results(
    batches: Iterable[Batch], job: Callable[[list[str]], Iterable[Any]], spread: Spread
) -> Iterator[tuple[Batch, Iterable[Any]]]:
    # `itertools.tee` would hold on to 57 batches at a time.
    started: deque[Batch] = deque()

    def texts_of(batch: Batch) -> list[str]:
        started.append(batch)
        return batch.texts

    return ((started.popleft(), result) for result in spread(job, map(texts_of, batches)))


def _subtitles_for(path: Path | None, inputs: Inputs) -> File | None:
    """If `path` names subtitles, return the input whose times they take."""
    if path is None:
        return None
    from poj.corpus.files import STDIN, File
    from poj.corpus.formats import SUBTITLE_SUFFIXES, format_suffix

    if format_suffix(path) not in SUBTITLE_SUFFIXES:
        return None
    match [file for one in inputs for file in getattr(one, "files", ())]:
        case [File() as file] if file.suffix in SUBTITLE_SUFFIXES or file.path == STDIN:
            return file
    raise InputError(f"Cannot write {path}: subtitles take their times from one .srt or .vtt file.")


def _format_of(path: Path, asked: str | None, json: bool) -> str | None:
    from poj.corpus.formats import can_be_plain_text
    from poj.corpus.writing import TABLE_FORMATS, table_format

    if path.expanduser().is_dir():
        raise InputError(f"{path} is a folder. Give a file name.")
    named = table_format(path)
    if not named and not can_be_plain_text(path):
        suffixes = ", ".join(f".{one}" for one in ("txt", *TABLE_FORMATS))
        raise InputError(f"Cannot write {path} in the format that its name says. Use {suffixes}.")
    if named and (asked not in (None, named) or (json and not named.startswith("json"))):
        option = "--json" if json else f"--format {asked}"
        raise InputError(f"{path} is named as {named}, but {option} asks for another format.")
    return named or asked


def with_readings(
    records: Iterable[Any], to: System, joiner: str = "-", fields: Iterable[str] = ("word",)
) -> Iterator[Any]:
    """Respell some fields of named tuples. A lemma's characters are in a field of their own."""
    from poj.vectors.syllables import reading_of

    for record in records:
        yield record._replace(
            **{one: reading_of(getattr(record, one), to, joiner) for one in fields}
        )


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    typer.echo(text_table(columns, rows))


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False))


def note(message: str) -> None:
    """Tell the user something without mixing it into the results."""
    typer.echo(message, err=True)
