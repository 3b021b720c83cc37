"""The tokenizer's public face."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from poj._utils.batches import batched
from poj._utils.cache import Memo
from poj._utils.texts import each_text
from poj.errors import InputError
from poj.orthography import Readable, System, parse_syllable
from poj.orthography.scan import require_text
from poj.orthography.transcriptions import as_tailo
from poj.reader import Reader, load_stages
from poj.reader.user_words import WordList, word_pairs
from poj.speech import Numbers, PrintStyle, Voice
from poj.tokenizer.fast_path import FastPath
from poj.tokenizer.token import Token

if TYPE_CHECKING:
    from poj.reader.analysis import Analysis, Unit, Words

_CHOICES = {
    "unit": ("word", "syllable", "lemma"),
    "han": ("read", "keep"),
    "tones": ("auto", "written"),
    "joiner": ("-", "", "_"),
}
_BATCH_CHARACTERS = 200_000
_SHORT_TEXTS = 20_000


@dataclass(frozen=True)
class Tokenizer:
    """Turn text in any spelling into canonical tokens: lower-case Tâi-lô with marks and hyphens.

    Args:
        unit: "word", "syllable" to split words, or "lemma" for what `lemmatize` gives.
        han: "read", or "keep" to segment Han text but leave it in characters.
        tones: "auto", or "written" never to restore tones.
        joiner: what stands between a word's syllables: "-", "" or "_".
        words: your own words, as a list or as a dict from each word to its reading.
        rejoin: join syllables that were typed one at a time into known words.

    >>> Tokenizer(unit="syllable").tokenize("Tian7-iaN2 chin ho2!")
    ['tiān', 'iánn', 'tsin', 'hó']
    """

    unit: Literal["word", "syllable", "lemma"] = "word"
    han: Literal["read", "keep"] = "read"
    tones: Literal["auto", "written"] = "auto"
    joiner: str = "-"
    words: WordList = ()
    rejoin: bool = False

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"`{name}` must be one of {choices}, not {getattr(self, name)!r}.")
        object.__setattr__(self, "words", pairs := word_pairs(self.words))
        object.__setattr__(self, "_reader", _reader_for(pairs, self.tones, self.rejoin))

    if TYPE_CHECKING:

        @property
        def _reader(self) -> Reader: ...

    @cached_property
    def _fast_path(self) -> Callable[[str], str | None]:
        return _fast_path_for(self._reader, self.unit, self.joiner)

    @cached_property
    def _read_alone(self) -> Memo[str]:
        return _short_texts_for(self._reader, self.unit, self.han == "keep", self.joiner)

    def __reduce__(self) -> tuple[type[Tokenizer], tuple[Any, ...]]:
        return type(self), tuple(self.settings.values())

    @property
    def settings(self) -> dict[str, Any]:
        """Plain values that rebuild this tokenizer: `Tokenizer(**settings)`."""
        return asdict(self)

    @property
    def reader_id(self) -> str:
        """Names the learned reader. A saved model records the one that it was trained with."""
        return self._reader.id

    def tokenize(self, text: str) -> list[str]:
        """Return the canonical tokens of `text`, without punctuation."""
        require_text(text)
        tokens = self._fast_path(text)
        return (self._read_alone[text] if tokens is None else tokens).split()

    __call__ = tokenize

    def tokenize_all(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """Stream the tokens of many `texts`. On Han text this is far faster than one at a time."""
        return map(str.split, self.normalize_all(texts))

    def normalize_all(self, texts: Iterable[str]) -> Iterator[str]:
        """Stream the tokens of each of `texts` as one string, with a space between them."""
        for batch in batched(each_text(texts), _BATCH_CHARACTERS):
            plain = list(map(self._fast_path, batch))
            unread = [text for text, one in zip(batch, plain, strict=True) if one is None]
            read = iter(self._normalize(unread) if unread else ())
            yield from [next(read) if one is None else one[1:].replace("\t", " ") for one in plain]

    def _normalize(self, texts: list[str]) -> list[str]:
        return self._reader.read(texts).normalized(self.unit, self.han == "keep", self.joiner)

    def analyze(self, texts: Iterable[str]) -> Analysis:
        """Read a batch of `texts` once, for several views. Memory grows with the batch."""
        return self._reader.read(list(each_text(texts)))

    def analyze_all(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """Stream the analyses of many `texts`, a batch at a time."""
        return map(self._reader.read, batched(each_text(texts), _BATCH_CHARACTERS))

    def words_of(self, analysis: Analysis) -> Words:
        """Return the tokens of an `analysis` by these settings, each with its units."""
        return analysis.words(self.unit, self.han == "keep", self.joiner)

    def tokens(self, text: str) -> list[Token]:
        """Return every token of `text` with its offsets, punctuation included."""
        return next(self._records(self.analyze([text])))

    def tokens_all(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """Stream what `tokens` gives for each of many `texts`."""
        for analysis in self.analyze_all(texts):
            yield from self._records(analysis)

    def _records(self, analysis: Analysis) -> Iterator[list[Token]]:
        from poj.tokenizer.records import token_records

        lemmas = analysis.words("lemma", joiner=self.joiner)
        return token_records(analysis, self.words_of(analysis), lemmas)

    def romanize(
        self,
        text: str,
        to: System = "tailo",
        sandhi: bool = False,
        accent: str | None = None,
        numbers: Numbers = "keep",
        style: PrintStyle = "plain",
        written_in: Readable | None = None,
    ) -> str:
        """Return the text in one system, with Han read and tones restored, keeping the layout.

        Args:
            text: text in any spelling.
            to: "tailo", "poj", "tailo-number", "poj-number", "zhuyin", "tlpa" or "ipa".
            sandhi: write the tones as they are said, and not as the dictionary has them.
            accent: "north", "south" or a place in `poj.orthography.accents.PLACES`.
            numbers: "keep", or "read" to spell out digits.
            style: "plain", or "print" for capitals and Western punctuation.
            written_in: the text's system, for Zhuyin or TLPA that could be something else.

        >>> romanize("電影真好看！", to="poj"), romanize("阿明佇台北。", style="print")
        ('tiān-iáⁿ chin hó-khòaⁿ！', 'A-bîng tī Tâi-pak.')
        """
        voice = Voice(to, sandhi, accent, numbers, style)
        require_text(text)
        return voice.say(self._reader.read([as_tailo(text, written_in)])).text(to)

    def to_han(self, text: str) -> str:
        """Return `text` in the Ministry's characters, chosen in context."""
        return self.analyze([text]).han()[0]

    def standardize(self, text: str) -> str:
        """Return `text` as the Ministry would spell it, with full-width punctuation."""
        require_text(text)
        return next(self.standardize_all([text]))

    def standardize_all(self, texts: Iterable[str]) -> Iterator[str]:
        """Stream what `standardize` gives for each of many `texts`."""
        from poj.tokenizer.standard import standardized

        for analysis in self.analyze_all(texts):
            yield from standardized(analysis, self.analyze)


def han_form(word: str) -> str:
    """Return the characters of `word`, or "". A token has its commonest ones.

    >>> han_form("tiān-iánn"), han_form("hōo"), han_form("hōo|雨")
    ('電影', '予', '雨')
    """
    require_text(word)
    token, _, characters = word.partition("|")
    syllables = [parse_syllable(part) for part in token.replace("_", "-").split("-")]
    if characters or not all(syllables):
        return characters
    stages = load_stages()
    return stages.lemmas.characters_of(stages.inventory.encode(filter(None, syllables)))


# Tokenizers with equal settings share what they have remembered.
@lru_cache(maxsize=8)
def _reader_for(words: tuple[tuple[str, str], ...], tones: str, rejoin: bool) -> Reader:
    return Reader(load_stages(), words, tones == "auto", rejoin)


@lru_cache(maxsize=8)
def _fast_path_for(reader: Reader, unit: str, joiner: str) -> Callable[[str], str | None]:
    if unit == "lemma" or reader.rejoin or reader.user_words.respells:
        return lambda _: None
    return FastPath(reader, " " if unit == "syllable" else joiner).spaced_tokens


@lru_cache(maxsize=8)
def _short_texts_for(reader: Reader, unit: Unit, keep_han: bool, joiner: str) -> Memo[str]:
    """Words and headings recur, and a call of the models costs as much for one as for a line."""
    return Memo(
        lambda text: reader.read([text]).normalized(unit, keep_han, joiner)[0], _SHORT_TEXTS
    )


DEFAULT_READER = _reader_for((), "auto", False)
DEFAULT_TOKENIZER = Tokenizer()
LEMMATIZER = Tokenizer(unit="lemma")


def tokenize(text: str) -> list[str]:
    """Return the canonical tokens of `text` in any spelling, without punctuation.

    >>> tokenize("Tian7-iaN2"), tokenize("tian-iann"), tokenize("電影")
    (['tiān-iánn'], ['tiān-iánn'], ['tiān-iánn'])
    """
    return DEFAULT_TOKENIZER.tokenize(text)


def lemmatize(text: str) -> list[str]:
    """Return the words of `text` in any spelling: homophones apart, and accents together.

    A lemma is the token in its commonest accent. Of words that sound alike the commonest keeps the
    bare token, and the others add `|` and their characters.

    >>> lemmatize("雨真大"), lemmatize("hōo lí"), lemmatize("būn-tuê")
    (['hōo|雨', 'tsin', 'tuā'], ['hōo', 'lí'], ['būn-tê'])
    """
    return LEMMATIZER.tokenize(text)


def to_han(text: str) -> str:
    """Return `text` in any spelling in the Ministry's characters, keeping all else as it is.

    >>> to_han("Tsit tshut tiān-iánn")
    '這齣電影'
    """
    return DEFAULT_TOKENIZER.to_han(text)


def standardize(text: str) -> str:
    """Return `text` in the Ministry's characters, with full-width punctuation.

    Unlike `to_han`, this also rewrites folk spellings, variants and simplified characters.
    Lines in other languages keep their characters.

    >>> standardize("哩甲霸沒?"), standardize("这齣电影 tsin hó-khuànn!")
    ('你食飽未？', '這齣電影真好看！')
    """
    return DEFAULT_TOKENIZER.standardize(text)


romanize = DEFAULT_TOKENIZER.romanize
