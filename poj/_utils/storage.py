"""Write files and model folders so that a crash never damages what was there, and read them back.

A model folder holds `manifest.json` and plain data files. The manifest records each file's
checksum, so a truncated or edited model is refused before anything in it is parsed.
"""

from __future__ import annotations

import errno
import json
import os
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from poj._utils.json_format import json_text
from poj.errors import InputError, ModelError

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
SHIPPED_MODELS = Path(__file__).parents[1] / "models"
_LIBRARIES = ("poj", "numpy", "gensim", "keras", "tensorflow", "onnxruntime", "scikit-learn")
# What a model's folder may hold, for when its manifest is too damaged to say.
_MODEL_FILES = (
    *("words.txt", "characters.txt", "texts.json", "model.keras", "model.onnx"),
    *("vectors.npy", "scales.npy", "counts.npy", "probes.npy", "recurrent.npz", "features.npz"),
    *("associations.npz", "part-*.npz", "term-*.npy", "passages-*.npy", "postings-*.npy"),
)
_SYSTEM_FILES = ("__macosx", ".ds_store", "icon\r", "thumbs.db", "desktop.ini")
_GIT_FILES = (".gitattributes", ".gitignore", ".gitkeep")
_COPY_ATTEMPTS = 100
_SWAP_SECONDS = 2

StrPath = str | os.PathLike[str]
Model = TypeVar("Model")


@contextmanager
def _staging_beside(target: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    staging = target.parent / f".poj-{os.urandom(8).hex()}"
    # On Windows, files keep the permissions of the folder that they were made in.
    staging.mkdir(0o777 if sys.platform == "win32" else 0o700)
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def check_writable(path: StrPath) -> None:
    """Refuse what was made read-only. Renaming another file over it would succeed."""
    target = Path(path).expanduser()
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise InputError(f"{path} is read-only. Choose another name, or make it writable.")


@contextmanager
def _naming(path: StrPath) -> Iterator[None]:
    """A failed write names no file, which leaves the user to guess which disk is full."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            error.filename = os.fspath(path)
        raise


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a temporary path that becomes `path` once the block has finished without error."""
    path = Path(path).expanduser()
    target = path.resolve()
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give a file name.")
    if path.exists() and not path.is_file():
        yield path  # A device or pipe, such as /dev/null, must not be replaced by a file.
        return
    check_writable(path)
    with _naming(path), _staging_beside(target) as staging:
        yield staging / target.name
        if target.exists():
            shutil.copymode(target, staging / target.name)  # A private file stays private.
        (staging / target.name).replace(target)


def is_model(folder: StrPath) -> bool:
    try:
        return bool(read_model(folder, _parse_manifest))
    except ModelError:
        return False


def is_system_file(path: Path) -> bool:
    """Recognise what macOS and Windows leave in any folder that they have shown."""
    return path.name.lower() in _SYSTEM_FILES or path.name.startswith("._")


def _is_bystander(path: Path) -> bool:
    return path.is_file() and (is_system_file(path) or path.name in _GIT_FILES)


def check_model_target(path: StrPath) -> None:
    """Refuse a target that holds anything but a poj model, so that saving loses nothing."""
    target = Path(path).expanduser()
    if not target.exists():
        return
    if not target.is_dir():
        raise InputError(f"{path} is a file. A model is saved as a folder: choose another name.")
    check_writable(path)
    own = _own_files(target)
    others = [one.name for one in target.iterdir() if not (one.name in own or _is_bystander(one))]
    if others:
        cause = f"holds files that are not part of its model ({', '.join(sorted(others))})"
        raise InputError(
            f"{path} {cause if own else 'is not a poj model'}, so it will not be replaced. "
            "Choose another folder."
        )


def _own_files(folder: Path) -> set[str]:
    """Name a model's files. One with a damaged manifest is known by the files beside it."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except OSError:
        return set()
    except ValueError:
        manifest = {"format": "poj"} if any(folder.glob("*.np[yz]")) else None
    match manifest:
        case {"format": "poj", "files": dict(files)}:
            return {MANIFEST, *files}
        case {"format": "poj"}:
            return {MANIFEST, *(one.name for name in _MODEL_FILES for one in folder.glob(name))}
    return set()


@contextmanager
def writing_model(path: StrPath, kind: str, settings: Mapping[str, Any]) -> Iterator[Path]:
    """Yield an empty folder to fill. It gets its manifest and replaces `path` on success."""
    check_model_target(path)
    target = Path(path).expanduser().resolve()
    with _naming(path), _staging_beside(target) as staging:
        folder = staging / "new"
        folder.mkdir()
        yield folder
        manifest = {
            "format": "poj",
            "format_version": FORMAT_VERSION,
            "kind": kind,
            "settings": json.loads(json_text(dict(settings))),
            "libraries": _library_versions(),
            "files": {file.name: _checksum(file) for file in sorted(folder.iterdir())},
        }
        manifest["checksum"] = _manifest_checksum(manifest)
        text = json.dumps(manifest, ensure_ascii=False, indent=1)
        (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")
        for kept in filter(_is_bystander, target.glob("*")):
            shutil.copy2(kept, folder)
        _swap(folder, target, staging / "previous")


def _swap(new: Path, target: Path, previous: Path) -> None:
    try:
        if target.exists():
            shutil.copymode(target, new)
            target.rename(previous)
        new.rename(target)
    finally:
        if previous.exists() and not target.exists():
            previous.rename(target)


def read_model(path: StrPath, read: Callable[[Path], Model]) -> Model:
    """Return what `read` makes of a model's folder, all of it from one version.

    If a save overtakes it, `read` may have mixed two, so it is called again on a private copy.
    A lock would need a folder that can be written to, and would not work on every file system.
    """
    folder = Path(path).expanduser()
    version = _version(folder)
    with _excused_by_a_save(folder, version):
        model = read(folder)
        if _version(folder) == version:
            return model
    from tempfile import TemporaryDirectory

    # Copying is quicker than saving, so it fits between two saves where loading may not.
    for _ in range(_COPY_ATTEMPTS):
        with TemporaryDirectory(prefix="poj-") as name:
            version = _version(folder)
            with _excused_by_a_save(folder, version):
                for file in filter(Path.is_file, folder.iterdir()):
                    shutil.copyfile(file, Path(name, file.name))
            if _version(folder) == version:
                return read(Path(name))
    raise ModelError(f"{path} was saved again each time that it was read. Try again later.")


@contextmanager
def _excused_by_a_save(folder: Path, version: object) -> Iterator[None]:
    try:
        yield
    except Exception:
        if _version(folder) == version:
            raise


def _version(folder: Path) -> tuple[int, int, int] | None:
    """Tell one save from another. The folder is missing for a moment as they are swapped."""
    deadline, is_swapping = time.monotonic() + _SWAP_SECONDS, True
    while True:
        with suppress(OSError):
            status = (folder / MANIFEST).stat()
            return status.st_ino, status.st_mtime_ns, status.st_ctime_ns
        if not is_swapping or time.monotonic() > deadline:
            return None
        if is_swapping := not folder.exists() and any(
            folder.resolve().parent.glob(".poj-*/previous")
        ):
            time.sleep(0.001)


def read_manifest(path: StrPath) -> dict[str, Any]:
    """Return a model's manifest after checking its version and every file that it lists."""
    return read_model(path, _verified_manifest)


def _verified_manifest(folder: Path) -> dict[str, Any]:
    manifest = _parse_manifest(folder)
    if manifest["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"{folder} has format version {manifest['format_version']}, and this poj reads up to "
            f"{FORMAT_VERSION}. Upgrade poj to open it."
        )
    if manifest.pop("checksum", None) != _manifest_checksum(manifest):
        raise _damaged(folder, f"{MANIFEST} has been edited")
    for name, checksum in manifest["files"].items():
        if Path(name).name != name or not (folder / name).is_file():
            raise _damaged(folder, f"{name} is missing")
        if _checksum(folder / name) != checksum:
            raise _damaged(folder, f"{name} is truncated or has been edited")
    return manifest


def read_settings(path: StrPath, kind: str) -> dict[str, Any]:
    """Verify a model folder of the given kind and return the settings it was saved with."""
    manifest = read_manifest(path)
    if manifest["kind"] != kind:
        raise ModelError(f"{path} holds a model of the kind {manifest['kind']!r}, not {kind!r}.")
    settings: dict[str, Any] = manifest["settings"]
    return settings


def listed_files(path: StrPath) -> list[str]:
    """Name a model's own files. Others may lie in its folder."""
    return list(_parse_manifest(Path(path).expanduser())["files"])


def _parse_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.exists() else "it does not exist"
        raise ModelError(f"{folder} is not a poj model: {cause}.")
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
    except ValueError as error:
        raise _damaged(folder, f"{MANIFEST} is not valid JSON") from error
    match manifest:
        case {"format": "poj", "format_version": int(), "kind": str(), "files": dict()}:
            return manifest
    raise ModelError(f"{folder} is not a poj model: its {MANIFEST} is not one that poj wrote.")


def _damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(f"The model in {folder} is damaged: {cause}. Restore it or train it again.")


def _checksum(file: Path) -> int:
    return zlib.crc32(file.read_bytes())


def _manifest_checksum(manifest: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest).encode())


def _library_versions() -> dict[str, str]:
    from importlib import metadata

    return {
        name: found.version for name in _LIBRARIES for found in metadata.distributions(name=name)
    }
