"""Where the bundled data lives, and what the catalogue says about each public corpus."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from poj.errors import InputError


class Corpus(NamedTuple):
    """A public corpus. `sha256` and `size` cover the archive members that match `members`."""

    name: str
    description: str
    script: str
    credit: str
    terms: str
    repository: str
    commit: str
    members: list[str]
    sha256: str
    size: int

    @property
    def archive_name(self) -> str:
        return f"{self.repository.partition('/')[2]}.tar.gz"

    @property
    def url(self) -> str:
        return f"https://github.com/{self.repository}/archive/{self.commit}.tar.gz"

    @property
    def cache_path(self) -> Path:
        """Where `poj corpora fetch` keeps the corpus."""
        from platformdirs import user_cache_path

        return user_cache_path("poj") / "corpora" / self.archive_name


def bundled_folder() -> Path:
    """Return `corpora/`, which a wheel holds inside the package and a checkout beside it."""
    package = Path(__file__).parents[1]
    installed = package / "corpora"
    return installed if installed.is_dir() else package.parent / "corpora"


@cache
def load_catalogue() -> dict[str, Corpus]:
    """Return the public corpora by name."""
    import tomllib

    tables = tomllib.loads((bundled_folder() / "catalogue.toml").read_text(encoding="utf-8"))
    return {name: Corpus(name, **fields) for name, fields in tables.items()}


def find_corpus(name: str) -> Corpus:
    catalogue = load_catalogue()
    if name not in catalogue:
        raise InputError(f"No public corpus is named {name!r}. Choose from {', '.join(catalogue)}.")
    return catalogue[name]
