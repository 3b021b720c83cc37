"""Put a public corpus in the cache. This is the only code in poj that uses the network."""

from __future__ import annotations

import io
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from poj._utils.progress import progress_bar
from poj._utils.storage import replacing
from poj.corpus.archives import MAX_ARCHIVE_BYTES, read_members
from poj.corpus.catalogue import Corpus, find_corpus
from poj.corpus.lines import BLOCK_BYTES
from poj.errors import InputError

_TIMEOUT_SECONDS = 60


def fetch_corpus(name: str, archives: Path | None = None, *, progress: bool = False) -> Path:
    """Download a corpus, verify it and return its path in the cache.

    Args:
        name: A name from `load_catalogue`.
        archives: A folder to take the archive from, in place of downloading.
        progress: Show a bar on a terminal.
    """
    corpus = find_corpus(name)
    with replacing(corpus.cache_path) as staged:
        if archives is not None:
            archive = corpus.archive_in(archives)
            members = read_members(corpus, archive, str(archive))
        else:
            _download(corpus, staged, progress)
            members = read_members(corpus, staged, f"The download from {corpus.repository}")
        _pack(corpus, members, staged)
    return corpus.cache_path


def _download(corpus: Corpus, target: Path, progress: bool) -> None:
    """Write an archive that has the corpus's files: those alone, where they can be named."""
    if not corpus.file_urls:
        with target.open("wb") as file:
            _copy(corpus, corpus.url, file, MAX_ARCHIVE_BYTES, progress)
        return
    members = {name: io.BytesIO() for name in corpus.file_urls}
    for name, url in corpus.file_urls.items():
        _copy(corpus, url, members[name], corpus.size, progress)
    _pack(corpus, {name: data.getvalue() for name, data in members.items()}, target)


def _copy(corpus: Corpus, url: str, file: BinaryIO, most_bytes: int, progress: bool) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            with progress_bar(corpus.name, response.length, progress) as advance:
                while block := response.read(BLOCK_BYTES):
                    advance(file.write(block))
                    if file.tell() + (response.length or 0) > most_bytes:
                        raise OSError(f"it is larger than {most_bytes / 1e6:,.1f} MB")
            if response.length:  # The bytes that were promised and never came.
                raise OSError("the connection was cut")
    except (OSError, HTTPException) as error:
        raise InputError(
            f"Could not download {url}: {error}. Try again, or save {corpus.url} as "
            f"{corpus.archive_name} in a folder and give that folder with --from."
        ) from error


def _pack(corpus: Corpus, members: Mapping[str, bytes], target: Path) -> None:
    """Keep only the files that poj reads, so that each later read skips the rest."""
    import tarfile

    with tarfile.open(target, "w:gz", compresslevel=1, encoding="utf-8") as tar:
        for name, data in members.items():
            member = tarfile.TarInfo(f"{corpus.name}/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
