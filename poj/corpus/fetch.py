"""Put a public corpus in the cache. This is the only code in poj that uses the network."""

from __future__ import annotations

import hashlib
import io
import shutil
from collections.abc import Mapping
from pathlib import Path

from poj._utils.progress import progress_bar
from poj._utils.storage import replacing
from poj.corpus.archives import MAX_ARCHIVE_BYTES, read_members
from poj.corpus.catalogue import Corpus, find_corpus
from poj.corpus.lines import BLOCK_BYTES
from poj.errors import InputError

_TIMEOUT_SECONDS = 60
_BACKOFF_SECONDS = 1.0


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
            members = _download(corpus, staged, progress)
        _pack(corpus, members, staged)
    return corpus.cache_path


def _download(corpus: Corpus, target: Path, progress: bool) -> dict[str, bytes]:
    """Return the corpus's files, verified. Where they can be named, only they are downloaded."""
    origin = f"The download from {corpus.repository}"
    if not corpus.file_urls:
        _copy(corpus, corpus.url, target, MAX_ARCHIVE_BYTES, progress)
        return read_members(corpus, target, origin)
    # Each finished file waits here, so that after a failure only the rest are asked for.
    kept = corpus.cache_path.with_name(f"{corpus.name}-{corpus.commit}.partial")
    members = {}
    for name, url in corpus.file_urls.items():
        file = kept / hashlib.sha256(name.encode()).hexdigest()
        if not file.is_file():
            _copy(corpus, url, target, corpus.size, progress)
            kept.mkdir(exist_ok=True)
            target.replace(file)
        members[name] = file.read_bytes()
    _pack(corpus, members, target)
    shutil.rmtree(kept)  # Even if they prove wrong, or no later attempt could succeed.
    return read_members(corpus, target, origin)


def _copy(corpus: Corpus, url: str, target: Path, most_bytes: int, progress: bool) -> None:
    import requests
    from urllib3.util import Retry

    retry = Retry(
        total=6,
        connect=2,
        read=2,
        other=0,
        status_forcelist=[429, *range(500, 600)],
        backoff_factor=_BACKOFF_SECONDS,
        retry_after_max=_TIMEOUT_SECONDS,
        raise_on_status=False,
    )
    try:
        with requests.Session() as session, target.open("wb") as file:
            for scheme in ("http://", "https://"):
                session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
            response = session.get(url, stream=True, timeout=_TIMEOUT_SECONDS)
            response.raise_for_status()
            promised = response.raw.length_remaining
            with response, progress_bar(corpus.name, promised, progress) as advance:
                blocks = response.iter_content(BLOCK_BYTES)
                while max(file.tell(), promised or 0) <= most_bytes:
                    if not (block := next(blocks, b"")):
                        return
                    advance(file.write(block))
            raise requests.RequestException(f"it is larger than {most_bytes / 1e6:,.1f} MB")
    except requests.RequestException as error:
        is_cut = isinstance(error, requests.exceptions.ChunkedEncodingError)
        raise InputError(
            f"Could not download {url}: {'the connection was cut' if is_cut else error}. "
            f"Try again, or save {corpus.url} as {corpus.archive_name} in a folder and give that "
            "folder with --from."
        ) from error


def _pack(corpus: Corpus, members: Mapping[str, bytes], target: Path) -> None:
    """Keep only the files that poj reads, so that each later read skips the rest."""
    import tarfile

    with tarfile.open(target, "w:gz", compresslevel=1, encoding="utf-8") as tar:
        for name, data in members.items():
            member = tarfile.TarInfo(f"{corpus.name}/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
