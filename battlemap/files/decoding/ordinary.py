"""Telling an ordinary PNG, JPEG or WebP, which the app decodes itself, from one that could stall it.

The decoders take time for each pixel, but also for each part of a file, and no format limits its parts.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

# Files have a few thousand chunks or segments at most, and a progressive JPEG has about ten scans.
_MOST_PARTS = 50_000
_MOST_SCANS = 30
_MOST_JPEG_HEADER = 8_000_000
_MOST_STRAY_BYTES = 10_000
# Of a PNG's packed text and colour profile.
_MOST_PACKED = 250_000
# The most that a byte of deflated data can unpack to.
_DEFLATE_RATIO = 1032
_SPARE_BYTES = 20_000_000
_STRIDE = 16_384
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_SCAN, _END = 0xDA, 0xD9
_SEGMENTS = {*range(0xC0, 0xC8), *range(0xC9, 0xD0), *range(0xDA, 0xF0), 0xFE}


def kind_of(content: bytes) -> str:
    """Return "png", "jpeg" or "webp", which are the kinds that a battle holds, or an empty string."""
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    if content.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "webp" if content.startswith(b"RIFF") and content[8:12] == b"WEBP" else ""


def is_ordinary(content: bytes) -> bool:
    """Whether decoding costs no more than the picture's pixels do. It may still be damaged."""
    check = {"png": _ordinary_png, "jpeg": _ordinary_jpeg, "webp": _ordinary_webp}.get(kind_of(content))
    return bool(check and check(content))


def _png_chunks(content: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at, kind, view = 8, b"", memoryview(content)
    while kind != b"IEND" and at + 8 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, at)
        yield kind, view[at + 8 : at + 8 + length]
        at += length + 12


def _ordinary_png(content: bytes) -> bool:
    chunks = list(islice(_png_chunks(content), _MOST_PARTS + 1))
    packed = sum(
        len(body)
        for kind, body in chunks
        if kind in (b"zTXt", b"iCCP") or (kind == b"iTXt" and b"\0\1" in bytes(body[:82]))
    )
    if len(chunks) > _MOST_PARTS or packed > _MOST_PACKED:
        return False
    width, height, depth, colours = struct.unpack(">IIBB", content[16:26].ljust(10, b"\0"))
    needed = width * height * depth * {2: 3, 4: 2, 6: 4}.get(colours, 1) // 8
    # A picture that claims more than this is refused for its size.
    most = min(needed, 2**31) + _SPARE_BYTES
    # libpng unpacks all the data, even past the last pixel. Data that swells greatly has few different bytes.
    samples = (content[at : at + 32] for at in range(0, len(content), _STRIDE))
    if sum(len(set(sample)) < 12 for sample in samples) * _STRIDE * _DEFLATE_RATIO < 2 * most:
        return True
    unpacker = zlib.decompressobj()
    with suppress(zlib.error):
        for body in (body for kind, body in chunks if kind == b"IDAT"):
            for at in range(0, len(body), _STRIDE):
                if unpacker.eof or (most := most - len(unpacker.decompress(body[at : at + _STRIDE]))) < 0:
                    return most >= 0
    return True


def _next_marker(content: bytes, at: int) -> int | None:
    # A piece at a time, since a search holds Python's lock.
    for start in range(at, len(content), 2**20):
        if found := _MARKER.search(content, start, start + 2**20 + 1):
            return found.start()
    return None


def _ordinary_jpeg(content: bytes) -> bool:
    at, scans, exifs, stray = 2, 0, 0, 0
    for _ in range(_MOST_PARTS):
        if (start := _next_marker(content, at)) is None:
            return bool(scans) or len(content) - at < _MOST_STRAY_BYTES
        if (marker := content[start + 1]) not in _SEGMENTS:
            return marker == _END and bool(scans)
        if not scans and ((stray := stray + start - at) > _MOST_STRAY_BYTES or start > _MOST_JPEG_HEADER):
            return False
        scans += marker == _SCAN
        exifs += content.startswith(b"Exif\0\0", start + 4)
        if scans > _MOST_SCANS or exifs > 2:
            return False
        at = start + 2 + int.from_bytes(content[start + 2 : start + 4])
    return False


def _ordinary_webp(content: bytes) -> bool:
    at = 12
    for _ in range(_MOST_PARTS):
        length = int.from_bytes(content[at + 4 : at + 8], "little")
        if (at := at + 8 + length + length % 2) >= len(content):
            return True
    return False
