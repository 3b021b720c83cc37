"""Build the models of accents, names and tone sandhi: python -m scripts.speech [ARCHIVES]"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from poj.reader.learned.archive import write_arrays
from poj.speech.tagger import MODELS
from scripts.speech import accents, names, tagger

LEARNERS = {"accents": accents.learn, "names": names.learn, "sandhi": tagger.learn}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", type=Path, nargs="?", help="Default: the fetched corpora.")
    parser.add_argument("--only", choices=LEARNERS, help="Build one model.")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else LEARNERS:
        model, scores = LEARNERS[name](arguments.archives)
        if name == "sandhi":
            write_arrays(MODELS / f"{name}.npz", model)
        else:
            text = json.dumps(model, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
            (MODELS / f"{name}.json").write_text(text + "\n", encoding="utf-8")
        print(name, *(f"{what}: {score:.4g}" for what, score in scores.items()), sep="\n  ")


if __name__ == "__main__":
    main()
