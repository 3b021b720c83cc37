"""The tokenizer's public face."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal

from poj.batches import batched
from poj.display import Records
from poj.errors import InputError
from poj.orthography import System, parse_syllable
from poj.orthography.conversion import require_system
from poj.orthography.scan import require_text
from poj.tokenizer.coder import Coder
from poj.tokenizer.codes import encode_syllables
from poj.tokenizer.plain import PlainTokenizer
from poj.tokenizer.token import Token
from poj.tokenizer.user_words import UserWords, WordList, word_pairs

if TYPE_CHECKING:
    from poj.tokenizer.output import Writer
    from poj.tokenizer.units import Units

_CHOICES = {
    "unit": ("word", "syllable"),
    "han": ("read", "keep"),
    "tones": ("auto", "written"),
    "joiner": ("-", "", "_"),
}
_BATCH_CHARACTERS = 200_000


@dataclass(frozen=True)
class Tokenizer:
    """Turn text in any spelling into canonical tokens: lower-case Tâi-lô with marks and hyphens.

    Args:
        unit: "word", or "syllable" to split words.
        han: "read", or "keep" to segment Han text but leave it in characters.
        tones: "auto", or "written" never to restore tones.
        joiner: what stands between a word's syllables: "-", "" or "_".
        words: your own words, as a list or as a dict from each word to its reading.
        rejoin: join syllables that were typed one at a time into known words.

    >>> Tokenizer(unit="syllable").tokenize("Tian7-iaN2 chin ho2!")
    ['tiān', 'iánn', 'tsin', 'hó']
    """

    unit: Literal["word", "syllable"] = "word"
    han: Literal["read", "keep"] = "read"
    tones: Literal["auto", "written"] = "auto"
    joiner: str = "-"
    words: WordList = ()
    rejoin: bool = False

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"`{name}` must be one of {choices}, not {getattr(self, name)!r}.")
        object.__setattr__(self, "words", word_pairs(self.words))
        object.__setattr__(self, "_engine", _engine_for(self))

    if TYPE_CHECKING:

        @property
        def _engine(self) -> _Engine: ...

    def __reduce__(self) -> tuple[type[Tokenizer], tuple[Any, ...]]:
        return type(self), tuple(self.settings.values())

    @property
    def settings(self) -> dict[str, Any]:
        """Plain values that rebuild this tokenizer: `Tokenizer(**settings)`."""
        return asdict(self)

    def tokenize(self, text: str) -> list[str]:
        """Return the canonical tokens, without punctuation."""
        require_text(text)
        normal = self._engine.normalize_plain(text)
        return (self._engine.normalize([text])[0] if normal is None else normal).split()

    __call__ = tokenize

    def tokenize_all(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """Stream the tokens of many texts. On Han text this is far faster than one at a time."""
        return map(str.split, self.normalize_all(texts))

    def normalize_all(self, texts: Iterable[str]) -> Iterator[str]:
        """Stream each text's tokens as one string, with a space between them."""
        if isinstance(texts, str):
            raise InputError("Expected several texts, but got one str. Put it in a list.")
        for batch in batched(texts, _BATCH_CHARACTERS, _checked_length):
            plain = list(map(self._engine.normalize_plain, batch))
            unread = [text for text, normal in zip(batch, plain, strict=True) if normal is None]
            read = iter(self._engine.normalize(unread) if unread else ())
            yield from [next(read) if normal is None else normal for normal in plain]

    def tokens(self, text: str) -> list[Token]:
        """Return every token with its offsets, punctuation included."""
        require_text(text)
        framed = f"\n{text}\n"
        return Records(self._engine.writer.tokens(framed, self._engine.read(framed)))

    def romanize(self, text: str, to: System = "tailo") -> str:
        """Return the text in one romanisation, with Han read and tones restored."""
        from poj.tokenizer.output import running_text

        require_text(text)
        require_system(to)
        framed = f"\n{text}\n"
        return running_text(framed, self._engine.read(framed), to)


def han_form(word: str) -> str:
    """Return the characters that a canonical token is most often written with, or "".

    >>> han_form("tiān-iánn")
    '電影'
    """
    from poj.tokenizer.lexicon import load_han_forms

    syllables = [parse_syllable(part) for part in word.replace("_", "-").split("-")]
    code = encode_syllables(filter(None, syllables)) if all(syllables) else ""
    return load_han_forms().get(code, "")


class _Engine:
    """The caches that tokenizers with equal settings share."""

    def __init__(self, settings: Tokenizer) -> None:
        self._settings = settings
        pairs = word_pairs(settings.words)
        self._user_words = UserWords(pairs) if pairs else None
        self._coder = Coder(self._user_words.readings if self._user_words else ())
        separator = " " if settings.unit == "syllable" else settings.joiner
        plain = PlainTokenizer(self._coder, separator, settings.tones == "auto")
        always_whole = settings.rejoin or (self._user_words and self._user_words.respells)
        self.normalize_plain = (lambda _: None) if always_whole else plain.normalize

    @cached_property
    def writer(self) -> Writer:
        from poj.tokenizer.output import Writer

        settings = self._settings
        return Writer(settings.unit == "syllable", settings.han == "keep", settings.joiner)

    @cached_property
    def _read_units(self) -> Any:
        from poj.tokenizer.reader import read_units

        return read_units

    def read(self, framed: str) -> Units:
        restores_tones, rejoin = self._settings.tones == "auto", self._settings.rejoin
        units: Units = self._read_units(
            framed, self._coder, self._user_words, restores_tones, rejoin
        )
        return units

    def normalize(self, texts: list[str]) -> list[str]:
        framed = "\n".join(["", *texts, ""])
        units = self.read(framed)
        pieces = self.writer.pieces(framed, units)
        if len(texts) == 1:
            return ["".join(pieces)[1:]]
        offsets = accumulate((len(text) + 1 for text in texts), initial=0)
        bounds = units.starts.searchsorted(list(offsets)).tolist()
        return ["".join(pieces[start:end])[1:] for start, end in pairwise(bounds)]


_engine_for = lru_cache(maxsize=8)(_Engine)


def _checked_length(text: str) -> int:
    require_text(text)
    return len(text)


DEFAULT_TOKENIZER = Tokenizer()


def tokenize(text: str) -> list[str]:
    """Return the canonical tokens of text in any spelling, without punctuation.

    >>> tokenize("Tian7-iaN2"), tokenize("tian-iann"), tokenize("電影")
    (['tiān-iánn'], ['tiān-iánn'], ['tiān-iánn'])
    """
    return DEFAULT_TOKENIZER.tokenize(text)


def romanize(text: str, to: System = "tailo") -> str:
    """Return readable romanised text, reading Han and restoring tones but keeping the layout.

    >>> romanize("電影真好看！", to="poj")
    'tiān-iáⁿ chin hó-khòaⁿ！'
    """
    return DEFAULT_TOKENIZER.romanize(text, to)
