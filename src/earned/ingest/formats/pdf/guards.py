"""Refusing a PDF that is cut short, locked or past the limits, before it costs time or memory."""

import re
import zlib
from contextlib import suppress

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_PAGES, MAX_UNZIPPED_BYTES

STREAM = re.compile(rb"(?<!end)stream\r?\n?(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
IMAGE = re.compile(rb"/Subtype\s*/Image")
CHUNK = 16_384
MOST_LAYERS = 4
DRAWING_WEIGHT = 5
"""Drawing commands count for more than fonts: once parsed, they take 30 times their size."""


def damaged(what: str) -> EarnedError:
    return EarnedError(f"The {what} is a damaged or incomplete PDF; save or download it again.")


def locked(what: str) -> EarnedError:
    return EarnedError(f"The {what} is protected by a password; save a copy without one.")


def require_pages_within_limit(pages: int, what: str) -> None:
    if pages > MAX_PAGES:
        raise EarnedError(f"The {what} has {pages} pages and the limit is {MAX_PAGES}; shorten it.")


def require_sound(data: bytes, what: str) -> None:
    """Engines repair a cut file without a word, and inflate streams without a limit."""
    if b"%%EOF" not in data.rstrip(b"\0")[-2048:]:
        raise damaged(what)
    room, view = MAX_UNZIPPED_BYTES, memoryview(data)
    for stream in STREAM.finditer(data):
        # A scan's picture is rightly large, and is drawn scaled down.
        if not IMAGE.search(
            data[max(0, stream.start() - 600) : stream.start()].rpartition(b" obj")[2]
        ):
            room -= _inflated_size(view[stream.end() :], room)
        if room < 0:
            raise EarnedError(
                f"The {what} is too large once unpacked; save a copy with simpler graphics."
            )


def _inflated_size(packed: memoryview, room: int) -> int:
    """Counted no further than just past `room`. A stream may be packed several times over."""
    size = 0
    for _ in range(MOST_LAYERS):
        inflater, unpacked = zlib.decompressobj(), bytearray()
        with suppress(zlib.error):
            for start in range(0, len(packed), CHUNK):
                unpacked += inflater.decompress(packed[start : start + CHUNK])
                if inflater.eof or size + len(unpacked) > room:
                    break
        size += len(unpacked) * (DRAWING_WEIGHT if unpacked[:256].isascii() else 1)
        if size > room or not unpacked:
            break
        packed = memoryview(unpacked)
    return size
