"""`--gloss`, for the commands that list or draw words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import typer

from poj.cli.output import Output, note, with_readings
from poj.orthography.systems import System

Language = Literal["english", "mandarin"]


@dataclass
class Glossing:
    gloss: Annotated[bool, typer.Option("--gloss", help="Add guesses at the words' meanings.")] = (
        False
    )
    gloss_to: Annotated[
        Language | None, typer.Option(help="Add them in this language. Default: english.")
    ] = None

    def announce(self) -> Language | None:
        """Return the language that was asked for, if any, and say that glosses are guesses."""
        if not (self.gloss or self.gloss_to):
            return None
        from poj.vectors.glosses import NOTICE

        note(NOTICE)
        return self.gloss_to or "english"

    def write(
        self, out: Output, kind: Any, records: Iterable[Any], to: System, joiner: str = "-"
    ) -> None:
        """Write records that have a `word` and its `han`, with any glosses in a last column."""
        listed = list(records)
        shown = with_readings(listed, to, joiner)
        if language := self.announce():
            labels = labels_of(listed, language, joiner)
            rows = ([*row, label] for row, label in zip(shown, labels, strict=True))
            out.table([*kind._fields, "gloss"], rows)
        else:
            out.records(kind, shown)


def labels_of(records: Iterable[Any], language: Language, joiner: str) -> list[str]:
    from poj.vectors.glosses import gloss_labels

    return gloss_labels(((one.word, one.han) for one in records), language, joiner)
