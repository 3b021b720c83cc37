"""Load a reader's folder. Each learned stage is read on first use."""

from __future__ import annotations

import json
from functools import cache, cached_property
from pathlib import Path

from poj._utils.storage import MANIFEST, SHIPPED_MODELS
from poj.reader import learned
from poj.reader.codes import Inventory

SHIPPED_READER = SHIPPED_MODELS / "reader"


class Stages:
    def __init__(self, folder: Path) -> None:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        self.folder = folder
        self.id: str = manifest["id"]
        self.inventory = Inventory(manifest["initials"], manifest["finals"])

    def arrays(self, name: str) -> learned.Archive:
        return learned.Archive(self.folder / f"{name}.npz")

    @cached_property
    def lexicon(self) -> learned.Lexicon:
        return learned.Lexicon(self.arrays("lexicon"))

    @cached_property
    def folk(self) -> learned.FolkModel:
        return learned.FolkModel(self.arrays)

    @cached_property
    def segmenter(self) -> learned.Segmenter:
        return learned.Segmenter(self.arrays("segmenter"))

    @cached_property
    def names(self) -> learned.NameModel:
        return learned.NameModel(self.arrays("names"))

    @cached_property
    def readings(self) -> learned.Tagger:
        return learned.Tagger(self.arrays("readings"))

    @cached_property
    def characters(self) -> learned.Tagger:
        return learned.Tagger(self.arrays("characters"))

    @cached_property
    def lemmas(self) -> learned.Lemmas:
        return learned.Lemmas(self.arrays("lemmas"), self.inventory)

    @cached_property
    def tones(self) -> learned.ToneModel:
        return learned.ToneModel(self.arrays("tones"))

    @cached_property
    def syllable_lm(self) -> learned.SyllableLM:
        return learned.SyllableLM(self.arrays("syllable_lm"))

    @cached_property
    def language(self) -> learned.LanguageModel:
        return learned.LanguageModel(self.arrays("language"))


@cache
def load_stages(folder: Path = SHIPPED_READER) -> Stages:
    return Stages(folder)
