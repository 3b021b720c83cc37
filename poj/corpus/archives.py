"""Read a public corpus's files from its archive. Nothing is ever unpacked onto the disk."""

from __future__ import annotations

from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from poj.corpus.catalogue import Corpus
from poj.errors import InputError

# Whole repositories also hold the originals and scans that the corpora were made from.
MAX_ARCHIVE_BYTES = 4 * 2**30


def read_members(corpus: Corpus, archive: Path, origin: str) -> dict[str, bytes]:
    """Return the corpus's files in name order, once they match the catalogue's checksum."""
    import tarfile
    import zlib

    try:
        members = _matching_members(corpus, archive)
        if checksum(members) != corpus.sha256:
            raise InputError("its files do not match the catalogue's checksum")
    except (InputError, tarfile.TarError, zlib.error, EOFError, OSError) as error:
        raise InputError(
            f"{origin} is not a sound archive of {corpus.name}: {error}. "
            f"Get it again with `poj corpora fetch {corpus.name}`."
        ) from error
    return members


def checksum(members: Mapping[str, bytes]) -> str:
    """Hash names and contents, because a host may compress one commit in different ways."""
    from hashlib import sha256

    listing = (f"{sha256(members[name]).hexdigest()}  {name}\n" for name in sorted(members))
    return sha256("".join(listing).encode("utf-8", "surrogateescape")).hexdigest()


def _matching_members(corpus: Corpus, archive: Path) -> dict[str, bytes]:
    import tarfile

    members = {}
    kept = 0
    with tarfile.open(archive, "r:gz", encoding="utf-8") as tar:
        for member in tar:
            if member.name.startswith("/") or ".." in member.name.split("/"):
                raise InputError(f"the member {member.name!r} points outside its folder")
            if member.offset_data + member.size > MAX_ARCHIVE_BYTES:
                raise InputError(f"it unpacks to more than {MAX_ARCHIVE_BYTES >> 30} GB")
            name = member.name.partition("/")[2]
            wanted = member.isfile() and any(fnmatchcase(name, glob) for glob in corpus.members)
            if wanted and (file := tar.extractfile(member)):
                kept += member.size
                if kept > corpus.size:
                    raise InputError("its files are larger than the catalogue says")
                members[name] = file.read()
    return dict(sorted(members.items()))
