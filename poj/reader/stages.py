"""Load a reader's folder. Each learned stage is read on first use."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from poj.reader.codes import Inventory

if TYPE_CHECKING:
    from poj.reader.gaps import GapModel
    from poj.reader.language_ngrams import LanguageModel
    from poj.reader.lemmas import Lemmas
    from poj.reader.lexicon import Lexicon
    from poj.reader.mainstream import Mainstream
    from poj.reader.names import NameModel
    from poj.reader.phrases import Phrases
    from poj.reader.tagger import Tagger
    from poj.reader.units import Array

SHIPPED_READER = Path(__file__).parents[1] / "models" / "reader"
MANIFEST = "manifest.json"


class Stages:
    """The stages are imported late too, so that plain romanised text needs no NumPy."""

    def __init__(self, folder: Path) -> None:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        self.folder = folder
        self.id: str = manifest["id"]
        self.inventory = Inventory(manifest["initials"], manifest["finals"])

    def arrays(self, name: str) -> Mapping[str, Array]:
        from poj.reader.archive import Archive

        return Archive(self.folder / f"{name}.npz")

    @cached_property
    def lexicon(self) -> Lexicon:
        from poj.reader.lexicon import Lexicon

        return Lexicon(self.arrays("lexicon"))

    @cached_property
    def gaps(self) -> GapModel:
        from poj.reader.gaps import GapModel

        return GapModel(self.arrays("gaps"))

    @cached_property
    def names(self) -> NameModel:
        from poj.reader.names import NameModel

        return NameModel(self.arrays("names"))

    def _tagger(self, name: str) -> Tagger:
        from poj.reader.tagger import Tagger

        return Tagger(self.arrays(name))

    @cached_property
    def readings(self) -> Tagger:
        return self._tagger("readings")

    @cached_property
    def characters(self) -> Tagger:
        return self._tagger("characters")

    @cached_property
    def neutral_words(self) -> frozenset[str]:
        """The characters of the words that are neutral whenever they end a clause."""
        from poj.reader.units import text_of

        return frozenset(text_of(self.arrays("readings")["neutral_words"]).split())

    @cached_property
    def mainstream(self) -> Mainstream:
        from poj.reader.mainstream import Mainstream

        return Mainstream(self.inventory)

    @cached_property
    def lemmas(self) -> Lemmas:
        from poj.reader.lemmas import Lemmas

        return Lemmas(self.arrays("lemmas"), self.inventory)

    @cached_property
    def tones(self) -> Tagger:
        return self._tagger("tones")

    @cached_property
    def phrases(self) -> Phrases:
        from poj.reader.phrases import Phrases

        return Phrases(self.arrays("phrases"))

    @cached_property
    def language(self) -> LanguageModel:
        from poj.reader.language_ngrams import LanguageModel

        return LanguageModel(self.arrays("language"))


@cache
def load_stages(folder: Path = SHIPPED_READER) -> Stages:
    return Stages(folder)
