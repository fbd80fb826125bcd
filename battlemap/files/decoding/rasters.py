"""Pictures of pixels, opened with Pillow."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from warnings import filterwarnings

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from battlemap.rules.core.errors import BadInput

MOST_SIDE = 16_384
UNKNOWN = "is damaged, or is not a PNG, JPEG, WebP, GIF, AVIF or SVG picture"
_FAULTS = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, RuntimeError, struct.error)
_HELD = ("PNG", "JPEG", "WEBP")
_GIF_OR_AVIF = re.compile(rb"GIF8[79]a|....ftyp(?:avi[fs]|mif1)", re.DOTALL)
# Each of its entries may copy all the rest, so long EXIF costs the square of its length.
_MOST_EXIF = 2**16

# MOST_SIDE takes the place of Pillow's own limit, which is lower.
Image.MAX_IMAGE_PIXELS = None
filterwarnings("ignore", module=r"PIL\.")


def is_gif_or_avif(content: bytes) -> bool:
    return bool(_GIF_OR_AVIF.match(content))


@contextmanager
def opened(content: bytes, most_side: int, formats: tuple[str, ...] = _HELD) -> Iterator[Image.Image]:
    """Read a picture's header. Whatever the block finds wrong with its data is raised as BadInput."""
    try:
        with Image.open(io.BytesIO(content), formats=formats) as image:
            if max(image.size) > most_side:
                size = f"{image.width:,} × {image.height:,}"
                raise BadInput(f"is {size} pixels, over the limit of {most_side:,} a side")
            yield image
    except BadInput:
        raise
    except UnidentifiedImageError:
        raise BadInput(UNKNOWN) from None
    except _FAULTS:
        raise BadInput("is a damaged picture") from None


def orientation(image: Image.Image) -> int:
    """Return which way up the picture is, as EXIF numbers the ways. 1 is upright."""
    # A picture is worth having even if its EXIF is not.
    with suppress(*_FAULTS):
        for key in image.info.keys() & {"exif", "Raw profile type exif"}:
            image.info[key] = image.info[key][:_MOST_EXIF]
        # PNG's own getexif decodes the whole picture, to look behind it.
        turn = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
        if isinstance(turn, int) and 1 <= turn <= 8:
            return turn
    return 1


def _upright(image: Image.Image) -> Image.Image:
    """Turn a loaded picture the right way up, and take its metadata away."""
    turn = orientation(image)
    image.info = {key: value for key, value in image.info.items() if key == "transparency"}
    (exif := image.getexif()).clear()
    exif[ExifTags.Base.Orientation] = turn
    ImageOps.exif_transpose(image, in_place=True)
    return image


def require_whole(content: bytes, most_side: int) -> None:
    """Raise BadInput if an ordinary picture's data is damaged."""
    with opened(content, most_side) as image:
        if image.format in ("JPEG", "MPO"):
            # JPEG has no checksums, so it is read through, at an eighth of its size.
            image.draft("L", (1, 1))
            image.load()
        else:
            image.verify()


def reduced(content: bytes, side: int, kind: str) -> tuple[bytes, int, int]:
    """Return an ordinary picture upright and at most `side` pixels a side, with its width and height."""
    with opened(content, MOST_SIDE) as image:
        image.draft(None, (2 * side, 2 * side))
        # Converting 16-bit grey would clip it to white.
        small = (image.point(lambda v: v / 256) if image.mode == "I;16" else image).convert("RGBA")
        small.thumbnail((side, side), Image.Resampling.LANCZOS)
        _upright(small).save(out := io.BytesIO(), kind)
    return out.getvalue(), *small.size


def rewritten(content: bytes, most_side: int) -> bytes:
    """Write any picture's first frame afresh, as an ordinary JPEG or PNG. This is for the worker process."""
    with opened(content, most_side, (*_HELD, "GIF", "AVIF")) as image:
        image.load()
        photo = image.format in ("JPEG", "MPO")
        _upright(image).save(out := io.BytesIO(), "JPEG" if photo else "PNG", quality=95, compress_level=3)
    return out.getvalue()
