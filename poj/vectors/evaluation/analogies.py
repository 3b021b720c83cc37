"""Score vectors by how often they answer "a is to b as c is to what?" with d."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from poj._utils.arguments import require_count
from poj._utils.display import Records
from poj._utils.storage import StrPath
from poj.corpus.files import File
from poj.errors import InputError
from poj.vectors.core import Vectors
from poj.vectors.evaluation.tables import ANALOGY_COLUMNS, read_records


class Analogy(NamedTuple):
    a: str
    b: str
    c: str
    d: str
    relation: str = ""


class RelationScore(NamedTuple):
    """The shares of `questions` with d `first`, and `among` the answers that were looked at.

    A question that is not `answered`, because a word has no vector, is a miss.
    """

    relation: str
    questions: int
    answered: int
    first: float
    among: float


class AnalogyScore(NamedTuple):
    """`first` and `among` are means over the `relations`, so that a large one does not decide."""

    questions: int
    answered: int
    k: int
    first: float
    among: float
    relations: Records[RelationScore]


def evaluate_analogies(
    vectors: Vectors, questions: Iterable[tuple[str, ...]], k: int = 3, compose: bool = True
) -> AnalogyScore:
    """Look for d among the `k` best answers to each question. Words take any spelling.

    Args:
        vectors: the vectors to score.
        questions: a, b, c and d, and then any name of their relation.
        k: how many answers to look at.
        compose: without it, a question with a word that is not stored is a miss.
    """
    require_count("k", k)
    ranks: dict[str, list[int | None]] = defaultdict(list)
    for cells in questions:
        if isinstance(cells, str) or len(cells) not in (4, 5):
            raise InputError(f"Expected four words and any relation, but got {cells!r}.")
        question = Analogy(*cells)
        ranks[question.relation].append(_rank(vectors, question, k, compose))
    if not ranks:
        raise InputError("There is no analogy to ask. Give four words on each line.")
    relations = Records(
        RelationScore(
            relation,
            len(own),
            len(own) - own.count(None),
            own.count(0) / len(own),
            sum(rank is not None and rank < k for rank in own) / len(own),
        )
        for relation, own in ranks.items()
    )
    _, asked, answered, first, among = zip(*relations, strict=True)
    return AnalogyScore(sum(asked), sum(answered), k, mean(first), mean(among), relations)


def _rank(vectors: Vectors, question: Analogy, k: int, compose: bool) -> int | None:
    """Return d's place from 0, or `k` if it has none, or None if a word has no vector."""
    *words, wanted = map(vectors.canonical, question[:4])
    stored = vectors.vocabulary.rows
    matrix, found = vectors.lookup(words)
    if wanted not in stored or not (found.all() if compose else stored.keys() >= {*words}):
        return None
    answers = vectors.ranking.analogy(words, matrix, k, vectors.associations)
    # A list shows only one reading of the same characters.
    keys = [vectors.ranking.key(one.word) for one in answers]
    return keys.index(key) if (key := vectors.ranking.key(wanted)) in keys else k


def read_analogies(
    path: StrPath, encoding: str | None = None, sheet: str | None = None
) -> list[Analogy]:
    """Read rows of four words, under any `: relation` lines as gensim has them, or a table.

    Args:
        path: a text file or a table. A header may name `a`, `b`, `c`, `d` and `relation`.
        encoding: its encoding, which is otherwise detected.
        sheet: a workbook's sheet.
    """
    questions = []
    file = File(Path(path).expanduser(), encoding, sheet)
    for line, section, cells, _ in read_records(file, ANALOGY_COLUMNS):
        if len(cells) != 4 or not all(cells):
            raise InputError(
                f"Line {line} of {path} should have four words. For other columns, add a header "
                "that names a, b, c and d."
            )
        questions.append(Analogy._make([*cells, section]))
    return questions
