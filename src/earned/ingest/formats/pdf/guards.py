"""Refusing a PDF that is cut short, locked or past the limits, before it costs time or memory."""

import re
import zlib
from contextlib import suppress
from io import BytesIO

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_PAGES, MAX_UNZIPPED_BYTES

STREAM = re.compile(rb"(?<!end)stream\r?\n?")
DEFLATED = re.compile(rb"[\x08\x18\x28\x38\x48\x58\x68\x78]")
OLD_FILTER = re.compile(rb"/(ASCII85|A85|ASCIIHex|AHx|LZW|RunLength|RL)(?:Decode)?\b")
IMAGE = re.compile(rb"/Subtype\s*/Image")
CHUNK = 16_384
MOST_LAYERS, MOST_SHAPES = 4, 100_000
MOST_OLD_BYTES = 1_500_000
"""In filters older than Flate, which are slow to undo. Page text takes a hundredth of this."""
RUN_LENGTH_GAIN = 64
DRAWING_WEIGHT = 5
"""Drawing commands count for more than fonts: once parsed, they take 30 times their size."""


def damaged(what: str) -> EarnedError:
    return EarnedError(f"The {what} is a damaged or incomplete PDF; save or download it again.")


def locked(what: str) -> EarnedError:
    return EarnedError(f"The {what} is protected by a password; save a copy without one.")


def too_intricate(what: str) -> EarnedError:
    return EarnedError(f"The {what} is too large once unpacked; save a copy with simpler graphics.")


def require_pages_within_limit(pages: int, what: str) -> None:
    if pages > MAX_PAGES:
        raise EarnedError(f"The {what} has {pages} pages and the limit is {MAX_PAGES}; shorten it.")


def require_sound(data: bytes, what: str) -> None:
    """Engines repair a cut file without a word, and inflate streams without a limit."""
    if b"%%EOF" not in data.rstrip(b"\0")[-2048:]:
        raise damaged(what)
    room, old_room, view = MAX_UNZIPPED_BYTES, MOST_OLD_BYTES, memoryview(data)
    for stream in STREAM.finditer(data):
        header = data[max(0, stream.start() - 600) : stream.start()].rpartition(b" obj")[2]
        if IMAGE.search(header):
            continue  # A scan's picture is rightly large, and is drawn scaled down.
        if filters := OLD_FILTER.findall(header):
            end = data.find(b"endstream", stream.end(), stream.end() + old_room)
            old_room -= end - stream.end()
            packed = data[stream.end() : end]
            room -= _decoded_size(packed, filters, room) if end >= 0 else room + 1
        elif DEFLATED.match(data, stream.end()):
            room -= _inflated_size(view[stream.end() :], room)
        if room < 0:
            raise too_intricate(what)


def _decoded_size(packed: bytes, filters: list[bytes], room: int) -> int:
    from pdfminer.ascii85 import ascii85decode, asciihexdecode
    from pdfminer.lzw import LZWDecoder

    for name in filters:
        if name.startswith(b"R"):
            is_last = filters[-1] is name and not DEFLATED.match(packed, 1)
            return len(packed) * RUN_LENGTH_GAIN * DRAWING_WEIGHT if is_last else room + 1
        if name == b"LZW":
            unpacked = bytearray()
            for piece in LZWDecoder(BytesIO(packed)).run():
                unpacked += piece
                if len(unpacked) * DRAWING_WEIGHT > room:
                    return room + 1
            packed = bytes(unpacked)
            continue
        try:
            packed = (ascii85decode if name.endswith(b"85") else asciihexdecode)(packed)
        except ValueError:
            return 0  # No engine can draw it either.
    return _inflated_size(memoryview(packed), room) or len(packed) * DRAWING_WEIGHT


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
