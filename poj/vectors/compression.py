"""The suffixes of compressed vector files, each with the function that opens one."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from typing import Any

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
