"""Tell what `--model` names, for the commands that take several kinds."""

from pathlib import Path
from typing import Any

from poj.errors import InputError

_ROLES = {"vectors": "vectors", "classifier": "a classifier", "embedder": "a sentence model"}


def model_kind(path: Path) -> str:
    """A file can only be another tool's vectors."""
    from poj._utils.storage import read_manifest

    return "vectors" if path.expanduser().is_file() else str(read_manifest(path)["kind"])


def by_role(models: list[Path], instead_of_index: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for path in models:
        kind = model_kind(path)
        if kind == "index":
            raise InputError(f"{path} is an index. {instead_of_index}")
        role = kind if kind in _ROLES else "vectors"
        if role in given:
            raise InputError(f"Give --model at most once for {_ROLES[role]}.")
        given[role] = path
    return given
