"""`python -m scripts.reader [--archives DIR] [--reviews TABLE]` rebuilds the shipped reader."""

from __future__ import annotations

import gc
import json
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

import typer

from poj._utils.storage import MANIFEST
from poj.reader import SHIPPED_READER, Stages
from poj.reader.learned.archive import write_arrays
from poj.reader.units import Array
from scripts.reader.accents import with_usual_accents
from scripts.reader.characters import train_characters
from scripts.reader.data import load_sources
from scripts.reader.folk import build_folk
from scripts.reader.folk.texts import gather
from scripts.reader.language import train_language
from scripts.reader.lemmas import build_lemmas
from scripts.reader.lexicon import build_lexicon, running_text
from scripts.reader.lines import INVENTORY, coded_lines
from scripts.reader.names import train_names
from scripts.reader.other_languages import build_hakka_lm
from scripts.reader.readings import train_readings
from scripts.reader.segmenter import SegmenterTrainer
from scripts.reader.syllable_lm import build_syllable_lm
from scripts.reader.tones import tone_text, train_tones, with_essays
from scripts.reader.variants import character_folds


def write_manifest(folder: Path) -> None:
    """The id is a digest of the stages' files."""
    digest = sha256(b"".join(file.read_bytes() for file in sorted(folder.glob("*.npz"))))
    inventory = {"initials": INVENTORY.initials, "finals": INVENTORY.finals}
    manifest = json.dumps({"id": digest.hexdigest()[:12], **inventory})
    (folder / MANIFEST).write_text(manifest + "\n", encoding="utf-8")


def build(folder: Path, archives: Path | None, reviews: Path | None) -> None:
    """Each stage may use those before it."""

    def save(name: str, arrays: dict[str, Array]) -> None:
        write_arrays(path := folder / f"{name}.npz", arrays)
        print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB", flush=True)

    write_manifest(folder)
    stages, sources = Stages(folder), load_sources(archives, reviews)
    levelled, folds = with_usual_accents(sources), character_folds(sources)
    save("segmenter", SegmenterTrainer(levelled, folds).train())
    save("readings", train_readings(levelled, folds))
    save("names", train_names(levelled, stages.segmenter))
    read = list(coded_lines(sources.han_only, stages))
    save("characters", train_characters(sources, read, folds))
    save("lemmas", build_lemmas(sources, read, folds, stages))
    save("language", train_language(sources, folds, stages, archives))
    save("hakka_lm", build_hakka_lm(folds, archives))
    running = running_text(sources, read)
    save("lexicon", build_lexicon(sources, running, archives))
    toned = tone_text(sources, with_essays(sources, running, stages))
    save("tones", train_tones(toned))
    save("syllable_lm", build_syllable_lm(toned, stages.tones))
    texts = gather(sources, running, stages, archives)
    for name, arrays in build_folk(texts, sources.ministry, folds, stages):
        save(name, arrays)
    write_manifest(folder)


def main(
    archives: Path | None = None, reviews: Path | None = None, output: Path = SHIPPED_READER
) -> None:
    """Read the corpora from a folder of archives, or else from the cache.

    `reviews` is a table of Mandarin reviews, which teach what is not Hokkien.
    """
    gc.disable()  # Millions of lines, with no cycles among them, would be walked again and again.
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), archives, reviews)
        shutil.copytree(folder, output, copy_function=shutil.copyfile, dirs_exist_ok=True)
    output.chmod(0o755)


if __name__ == "__main__":
    typer.run(main)
