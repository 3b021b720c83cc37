"""Where the bundled data lives, and what the catalogue says about each public corpus."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poj.errors import InputError

_HOST = "https://github.com"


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
        return f"{_HOST}/{self.repository}/archive/{self.commit}.tar.gz"

    @property
    def file_urls(self) -> dict[str, str]:
        """Each member's own address, or nothing if they are too many to name one by one."""
        from urllib.parse import quote

        if any("*" in member for member in self.members):
            return {}
        folder = f"{_HOST}/{self.repository}/raw/{self.commit}"
        return {member: f"{folder}/{quote(member)}" for member in self.members}

    @property
    def cache_path(self) -> Path:
        """Where `poj corpora fetch` keeps the corpus."""
        from platformdirs import user_cache_path

        cache_folder = os.environ.get("POJ_CACHE_DIR") or user_cache_path("poj")
        return Path(cache_folder, "corpora", self.archive_name).expanduser()

    @property
    def summary(self) -> str:
        size = (
            "to download" if self.file_urls else "of text, from a download of its whole repository"
        )
        return (
            f"{self.name}: {self.description} ({self.size / 1e6:.1f} MB {size})\n"
            f"  Script:  {self.script}\n"
            f"  Credit:  {self.credit}\n"
            f"  Terms:   {self.terms}\n"
            f"  Source:  {_HOST}/{self.repository}"
        )

    def archive_in(self, folder: Path) -> Path:
        """Find the archive in `folder`, by its own name or the one that a browser gives it."""
        folder = Path(folder).expanduser()
        downloaded = self.archive_name.replace(".tar.gz", f"-{self.commit}.tar.gz")
        for name in (self.archive_name, downloaded):
            if (folder / name).is_file():
                return folder / name
        raise InputError(f"{folder} has no {self.archive_name}. Save it there from {self.url}")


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
    """Return the public corpus called `name`, or say which there are."""
    catalogue = load_catalogue()
    if name not in catalogue:
        raise InputError(f"No public corpus is named {name!r}. Choose from {', '.join(catalogue)}.")
    return catalogue[name]
