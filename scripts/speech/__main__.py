"""Build the models of accents, nouns and names: python -m scripts.speech [ARCHIVES]"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from poj.speech.word_classes import MODELS
from scripts.speech import accents, word_classes

LEARNERS = {
    "accents": accents.learn,
    "nouns": word_classes.learn_nouns,
    "names": word_classes.learn_names,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", type=Path, nargs="?", help="Default: the fetched corpora.")
    archives = parser.parse_args().archives
    for name, learn in LEARNERS.items():
        model, scores = learn(archives)
        text = json.dumps(model, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        (MODELS / f"{name}.json").write_text(text + "\n", encoding="utf-8")
        print(name, *(f"{what}: {score:.4g}" for what, score in scores.items()), sep="\n  ")


if __name__ == "__main__":
    main()
