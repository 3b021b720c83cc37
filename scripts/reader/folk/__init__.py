"""Build the noisy channel that reads folk spelling: candidates, language models and their gates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np

from poj.reader import Stages
from poj.reader.learned.hashing import Alphabet
from poj.reader.units import Array, points_of, text_of
from scripts.reader.alphabets import build_alphabet
from scripts.reader.folk.candidates import build_candidates, listed_pairs, zhuyin_stand_ins
from scripts.reader.folk.channel import Channels
from scripts.reader.folk.gate import train_gate
from scripts.reader.folk.language_models import build_character_lm
from scripts.reader.folk.screen import train_screen
from scripts.reader.folk.spellings import listed_spellings
from scripts.reader.folk.texts import FolkTexts
from scripts.reader.ministry import Ministry

_HOKKIEN_NGRAMS, _MANDARIN_NGRAMS = 850_000, 400_000


def folk_alphabet(texts: FolkTexts, folds: dict[str, str]) -> tuple[dict[str, Array], str]:
    """Return the alphabet's arrays, and the standard character of each symbol."""
    clauses = [clause for some, _ in texts.hokkien + texts.mandarin for clause in some]
    listed = [one.typed + one.standard for one in listed_spellings()]
    uses = Counter("".join(clauses + texts.neighbours + listed * 2))
    known = "".join(folds.get(one, one) for one, count in uses.items() if count > 1)
    arrays = build_alphabet(points := points_of(known + "\n"), folds)
    alphabet = Alphabet(arrays)
    characters = np.zeros(len(alphabet), np.uint32)
    characters[alphabet(points)] = points
    return arrays, text_of(characters)


def build_folk(
    texts: FolkTexts, ministry: Ministry, folds: dict[str, str], stages: Stages
) -> Iterator[tuple[str, dict[str, Array]]]:
    """Yield each file's name and arrays. The last is learned from the others, once saved."""
    arrays, characters = folk_alphabet(texts, folds)
    alphabet, channels = Alphabet(arrays), Channels(texts, ministry, folds)
    borrowed, by_ear = channels.estimate(characters)
    candidates = build_candidates(borrowed, by_ear, channels.uses, alphabet, characters)
    yield "folk_channel", candidates | listed_pairs(texts, alphabet)
    arrays |= zhuyin_stand_ins(by_ear, channels.uses)
    yield "folk_gate", arrays | train_gate(texts, borrowed, by_ear, alphabet)
    yield "hokkien_lm", build_character_lm(texts.hokkien, alphabet, _HOKKIEN_NGRAMS)
    yield "mandarin_lm", build_character_lm(texts.mandarin, alphabet, _MANDARIN_NGRAMS)
    yield "folk_screen", train_screen(texts, borrowed, by_ear, stages)
