"""Turn a file or standard input into lists of lines, a block at a time."""

from __future__ import annotations

import codecs
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from poj.corpus.files import STDIN, File
from poj.corpus.formats import is_gzip, refusal
from poj.errors import InputError

BLOCK_BYTES = 2**20
MAX_LINE_CHARACTERS = 10_000_000
_PIPE_PAUSE_SECONDS = 0.005
_SAMPLE_BYTES = 1000
_ENCODINGS = ["utf_8", "utf_16", "cp950", "big5hkscs"]
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCODING_REMEDY = (
    "Save it as UTF-8, or name its encoding with --encoding: big5hkscs, gb18030 or cp1252, say."
)


def file_lines(file: File) -> Iterator[str]:
    return chain.from_iterable(file_batches(file))


def page_text(file: File) -> str:
    """Read a web page whole, in the encoding that it declares unless it is plainly Unicode."""
    from w3lib.encoding import html_body_declared_encoding

    data = b"".join(_blocks(file))
    # Editors that save a page as UTF-8 leave its old declaration in it.
    if not (file.encoding or data.startswith(_BYTE_ORDER_MARKS) or _is_valid(data, "utf-8")):
        declared = html_body_declared_encoding(data) or "utf"
        if declared.startswith("big5") and _is_valid(data, "cp950"):
            declared = "cp950"
        if not declared.startswith("utf"):
            file.note("read as {}, as it declares. If that is wrong, give --encoding.", declared)
            file = replace(file, encoding=declared)
    # An inline picture is one long line, and the page is in memory already.
    return "\n".join(chain.from_iterable(_batches(file, iter([data] if data else []), len(data))))


def exact_text(file: File) -> tuple[str, str]:
    """Read a file whole, with its line ends and byte-order mark. Return that and its encoding."""
    data = b"".join(_blocks(file))
    encoding = _codec(file.encoding or _detect(file, data))
    if encoding == "utf-16":  # This codec drops the mark, and writes in the computer's order.
        encoding += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
    return data.decode(encoding), encoding


def _is_valid(data: bytes, encoding: str) -> bool:
    with suppress(UnicodeDecodeError):
        data.decode(encoding)
        return True
    return False


def file_batches(file: File) -> Iterator[list[str]]:
    """Yield the complete lines of each block, without line endings."""
    return _batches(file, _blocks(file), MAX_LINE_CHARACTERS)


def _batches(file: File, blocks: Iterator[bytes], longest: int) -> Iterator[list[str]]:
    line, unfinished = 1, ""
    try:
        for text in _decoded(file, blocks):
            if "\0" in text:
                cause = f"it has a NUL byte, as binary files do. {_ENCODING_REMEDY}"
                raise file.error(line + text.count("\n", 0, text.index("\0")), cause)
            # Files joined with `cat` have byte-order marks in the middle too.
            lines = text.replace("\ufeff", "").split("\n")
            lines[0] = unfinished + lines[0]
            if len(lines[0]) > longest:
                cause = f"it is over {longest:,} characters long. Add line breaks."
                raise file.error(line, cause)
            unfinished = lines.pop()
            line += len(lines)
            if lines:
                yield lines
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        cause = f"this is not text in {error.encoding}."
        raise file.error(line + before.count("\n"), f"{cause} {_ENCODING_REMEDY}") from error
    except UnicodeError as error:
        raise file.error(line, f"{error}. {_ENCODING_REMEDY}") from error
    if unfinished := unfinished.rstrip("\x1a"):  # DOS programs end a file with Ctrl-Z.
        yield [unfinished]


def _decoded(file: File, blocks: Iterator[bytes]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = _decoder(file.encoding) if file.encoding else None
    for block in blocks:
        # ASCII is the same in UTF-8 and Big5, so the choice waits for the first other byte.
        if decoder is None and not block.isascii():
            block, whole_lines = _up_to_a_line_end(block, blocks)
            decoder = _decoder(_detect(file, whole_lines))
        yield newlines.decode(decoder.decode(block) if decoder else block.decode("ascii"))
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _up_to_a_line_end(block: bytes, blocks: Iterator[bytes]) -> tuple[bytes, bytes]:
    """Extend a block until its non-ASCII text can be sampled without cutting a character."""
    data = bytearray(block)
    while len(data) <= 4 * MAX_LINE_CHARACTERS:
        end = max(block.rfind(b"\n"), block.rfind(b"\r"))
        if end >= 0:
            end += len(data) - len(block)
            sample = bytes(data[: end + end % 2])  # An even length suits UTF-16 as well.
            if not sample.isascii():
                return bytes(data), sample
        if not (block := next(blocks, b"")):
            break
        data += block
    return bytes(data), bytes(data)


def _detect(file: File, lines: bytes) -> str:
    if lines.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"  # A sample could end inside 😊, which holds the byte of a line break.
    # The first lines decide, so that a bad byte further on is reported at its own line.
    start = len(lines) - len(lines.lstrip(bytes(range(128))))
    end = re.compile(rb"[\r\n]|\Z").search(lines, start + _SAMPLE_BYTES)
    sample = lines[: end.start() + end.start() % 2] if end else lines
    if _is_valid(sample, "utf-8"):
        return "utf_8"
    from charset_normalizer import from_bytes

    # No scores: by them, short Tâi-lô such as "ū hó bô bái" passes for Big5. Validity decides.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf"))
    valid = [name for match in matches for name in match.could_be_from_charset]
    found = min(valid, key=_ENCODINGS.index, default="utf_8")
    if not found.startswith("utf"):
        file.note("not UTF-8, so read as Big5 ({}). If that is wrong, give --encoding.", found)
    return found


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder(_codec(encoding))()


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding)  # Unlike a look-up, this also refuses codecs such as "hex".
    except LookupError as error:
        raise InputError(
            f"{encoding!r} is not a known encoding. Try utf-8, utf-16, cp950 (Big5) or gb18030."
        ) from error
    # Files that people call Big5 come from Windows, whose code page adds characters to it.
    name = codecs.lookup(encoding).name
    return "cp950" if name == "big5" else name


def _blocks(file: File) -> Iterator[bytes]:
    import gzip

    try:
        with nullcontext(sys.stdin.buffer) if file.path == STDIN else file.path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if is_gzip(file.path) else raw
            on_disk, position, is_first = file.is_on_disk, 0, True
            while block := stream.read(BLOCK_BYTES) if on_disk else _arrived(stream):
                if is_first and (cause := refusal(file.path, block)):
                    raise InputError(f"{file} {cause}")
                is_first = False
                if file.advance and on_disk:
                    file.advance(raw.tell() - position)
                    position = raw.tell()
                yield block
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{file} is not a whole gzip file ({error}). Copy it again.") from error
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror or error}.") from error


def _arrived(pipe: Any) -> bytes:
    """Wait for some bytes, then take more only for as long as they keep coming."""
    from select import select

    data = bytearray(pipe.read1(BLOCK_BYTES))
    # Windows cannot poll a pipe, and a second read of a terminal would use up its Ctrl-D.
    can_gather = sys.platform != "win32" and not pipe.isatty() and not pipe.seekable()
    while can_gather and 0 < len(data) < BLOCK_BYTES:
        if not select([pipe], [], [], _PIPE_PAUSE_SECONDS)[0]:
            break
        if not (more := pipe.read1(BLOCK_BYTES)):
            break
        data += more
        can_gather = len(more) >= io.DEFAULT_BUFFER_SIZE // 2  # A trickle is not worth waiting for.
    return bytes(data)
