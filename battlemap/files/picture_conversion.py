"""GIF, AVIF and SVG pictures, which become PNGs as they are read, so that a battle holds only three kinds."""

import io
import re
from xml.etree.ElementTree import ParseError, tostring

from defusedxml.ElementTree import fromstring
from PIL import Image, ImageOps

from battlemap.files.documents import failing_as
from battlemap.rules.core.errors import BadInput

MOST_SVG_BYTES = 10_000_000
SVG_SIDE = 4096
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|svg|!--|!DOCTYPE svg)")
_GIF_OR_AVIF = re.compile(rb"GIF8[79]a|....ftyp(?:avi[fs]|mif1)", re.DOTALL)
_FAULTS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, LookupError)


def require_fits(width: int, height: int, most_side: int) -> None:
    if max(width, height) > most_side:
        raise BadInput(f"is {width:,} × {height:,} pixels, over the limit of {most_side:,} a side")


def as_png_if_needed(content: bytes, most_side: int) -> bytes:
    """Turn an SVG, or the first frame of a GIF or AVIF, into a PNG. Other content is returned as it is."""
    if _SVG.match(content):
        return _svg_as_png(content)
    if not _GIF_OR_AVIF.match(content):
        return content
    with (
        failing_as("is a damaged picture", *_FAULTS),
        Image.open(io.BytesIO(content), formats=("GIF", "AVIF")) as image,
    ):
        require_fits(*image.size, most_side)
        ImageOps.exif_transpose(image).convert("RGBA").save(out := io.BytesIO(), "PNG", compress_level=3)
    return out.getvalue()


def _svg_as_png(content: bytes) -> bytes:
    import resvg_py

    if len(content) > MOST_SVG_BYTES:
        raise BadInput(f"is over the limit of {MOST_SVG_BYTES // 1_000_000} MB for an SVG")
    try:
        root = fromstring(content)
        for element in root.iter():
            # A drawing may not pull in other files.
            links = [key for key in element.attrib if key.endswith("href")]
            for key in (each for each in links if not element.attrib[each].startswith(("#", "data:"))):
                del element.attrib[key]
        return resvg_py.svg_to_bytes(tostring(root, "unicode"), width=SVG_SIDE, height=SVG_SIDE, dpi=96)
    except (ParseError, ValueError, LookupError, RecursionError):
        raise BadInput("is a damaged SVG picture, or one that declares entities") from None
