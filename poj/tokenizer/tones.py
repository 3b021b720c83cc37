"""Restore missing tones with a small convolutional network over syllables, run in NumPy."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

import numpy as np

from poj.cache import Memo
from poj.storage import SHIPPED_MODELS
from poj.tokenizer import codes
from poj.tokenizer import units as unit
from poj.tokenizer.codes import BASE_COUNT, FIRST_SYLLABLE, TONE_COUNT
from poj.tokenizer.lexicon import LONGEST_WORD, Lexicon, load_lexicon
from poj.tokenizer.units import Array, Units, in_windows, text_of

TONES_FILE = SHIPPED_MODELS / "reader" / "tones.npz"
DILATIONS = (1, 1, 2, 3)
GAP = max(DILATIONS)  # Blank rows between lines keep each from seeing the next.
FEATURES = 5

_SIGNS = ("-", ",，、;；:：", ".。!！…", "?？", codes.NUMBER, codes.FOREIGN)
_SIGN_CLASSES = {sign: number for number, signs in enumerate(_SIGNS, 2) for sign in signs}
_PLACES = 4
_CONFIDENCES = 12
# Where each feature's values start in the one table of embeddings. Row 0 is blank.
_LETTERS = 16
_GUESS = _LETTERS + 2 * BASE_COUNT
_CONFIDENCE = _GUESS + TONE_COUNT * BASE_COUNT
_PLACE = _CONFIDENCE + TONE_COUNT * _CONFIDENCES
FIRST_WORD = _PLACE + _PLACES * LONGEST_WORD


def possible_tones() -> Array:
    """`[base, tone]` is 0 where the tone can occur, and minus infinity where not."""
    mask = np.full((BASE_COUNT, TONE_COUNT), -np.inf, np.float32)
    for base in range(BASE_COUNT):
        mask[base, list(codes.syllable_of(FIRST_SYLLABLE + base).possible_tones)] = 0
    return mask


def toneless_words(read: Array, kinds: Array, links: Array) -> list[str]:
    """Split units into words without tones. Whatever is not a syllable is a word by itself."""
    is_syllable = kinds >= unit.SYLLABLE
    bases = np.where(is_syllable, (read - FIRST_SYLLABLE) % BASE_COUNT + FIRST_SYLLABLE, read)
    begins = (links == unit.BREAK) | ~is_syllable
    begins[1:] |= ~is_syllable[:-1]
    return text_of(np.insert(bases, begins.nonzero()[0][1:], ord(" "))).split(" ")


def word_features(word: str, lexicon: Lexicon, number: int, unseen: bool = False) -> bytes:
    """Describe each syllable by its letters, its place and what the lexicon would guess."""
    if not FIRST_SYLLABLE <= ord(word[0]) < codes.END_OF_SYLLABLES:
        sign = 0 if word == "\n" else _SIGN_CLASSES.get(word, 1)
        return np.array([sign, 0, 0, 0, 0], np.int32).tobytes()
    is_known = len(word) == 1 or (word in lexicon.likeliest and not unseen)
    rows = []
    for piece in [word] if is_known else lexicon.segment(word, min(len(word) - 1, LONGEST_WORD)):
        guess = lexicon.likeliest.get(piece, piece)
        count = lexicon.count(piece)
        share = lexicon.counts.get(guess, 0) / (count or 1)
        confidence = (share > 0.7) + (share > 0.95) + 3 * (count > 8) + 6 * is_known
        for letters, guessed in zip(piece, guess, strict=True):
            place = (len(rows) > 0) + 2 * (len(rows) < len(word) - 1)
            tone = (ord(guessed) - FIRST_SYLLABLE) // BASE_COUNT
            rows.append([
                _LETTERS + 2 * (ord(letters) - FIRST_SYLLABLE) + (len(word) > 1),
                _GUESS + ord(guessed) - FIRST_SYLLABLE if len(word) > 1 else 0,
                _CONFIDENCE + tone * _CONFIDENCES + confidence,
                _PLACE + place + _PLACES * (min(len(word), LONGEST_WORD) - 1),
                FIRST_WORD + number - 1 if number else 0,
            ])  # fmt: skip
    return np.array(rows, np.int32).tobytes()


def spaced_lines(features: Array) -> tuple[Array, Array]:
    """Widen each line break to a gap. Also return where each unit's row went."""
    repeats = np.where(features[:, 0] == 0, GAP, 1)
    return features.repeat(repeats, axis=0), repeats.cumsum() - 1


class ToneModel:
    def __init__(self, arrays: Mapping[str, Array], lexicon: Lexicon) -> None:
        words = arrays["words"].tobytes().decode().split("\n")
        numbers = {word: number for number, word in enumerate(words, 1)}
        self._features = Memo(
            lambda word: word_features(word, lexicon, numbers.get(word, 0)), capacity=100_000
        )
        self._rows = arrays["rows"]
        self._embeddings = arrays["embeddings"] * arrays["scales"]
        self._layers = [
            [arrays[f"{name}{layer}"].astype(np.float32) for name in ("wide", "bias", "narrow")]
            for layer in range(len(DILATIONS))
        ]
        self._output = arrays["output"]
        self._output_bias = arrays["output_bias"]

    def restore(self, units: Units) -> None:
        """Give each toneless syllable its likeliest tone, in place."""
        read = units.read
        words = toneless_words(read, unit.KINDS[read], units.links)
        packed = b"".join(map(self._features.__getitem__, words))
        features, rows = spaced_lines(np.frombuffer(packed, np.int32).reshape(-1, FEATURES))
        (tones,) = in_windows(self._tones, features, size=1024, margin=sum(DILATIONS))
        restored = read + tones[rows] * BASE_COUNT
        # The user's own words have their tones already.
        units.read = np.where(unit.KINDS[read] == unit.TONELESS, restored, read)

    def _tones(self, features: Array) -> tuple[Array]:
        length = len(features)
        present = features[:, :1] > 0
        padded = np.zeros((length + 2 * GAP, self._embeddings.shape[1]), np.float32)
        state = padded[GAP:-GAP]
        self._embeddings.take(self._rows.take(features.T), axis=0).sum(0, out=state)
        for step, (wide, bias, narrow) in zip(DILATIONS, self._layers, strict=True):
            context = np.hstack([padded[GAP + shift :][:length] for shift in (-step, 0, step)])
            state += np.maximum(context @ wide + bias, 0) @ narrow * present
        bases = ((features[:, 0] - _LETTERS) // 2).clip(0)
        return ((state @ self._output + self._output_bias[bases]).argmax(1).astype(np.uint32),)


@cache
def load_tone_model() -> ToneModel:
    with np.load(TONES_FILE) as arrays:
        return ToneModel(arrays, load_lexicon())
