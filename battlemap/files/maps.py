"""Pictures for the map and for tokens, and Universal VTT maps, checked before they are kept."""

import base64
import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from warnings import filterwarnings

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from battlemap.files.documents import failing_as, naming, parse_json, read_bytes, within_limit
from battlemap.files.picture_conversion import as_png_if_needed, require_fits
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Image as Kept

MOST_SIDE = 16_384
# Even as base64, it fits in a row of the battle file.
MOST_BYTES = 45_000_000
MOST_VTT_BYTES = 64_000_000
MOST_SQUARES = 10_000
TOKEN_SIDE = 256
HANDOUT_SIDE = 1920
MOST_TOKEN_SIDE = 8192
# For file dialogs and drops only; the format is recognised from the content.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif", ".svg")
MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".dd2vtt", ".uvtt", ".df2vtt")
_FAULTS = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)

# MOST_SIDE takes the place of Pillow's own limit, which is lower.
Image.MAX_IMAGE_PIXELS = None
filterwarnings("ignore", module=r"PIL\.")


@dataclass(frozen=True)
class Picture:
    # Empty for a Universal VTT file with no image.
    content: bytes = field(repr=False)
    # In pixels, once it is turned the right way up.
    width: int
    height: int
    # As EXIF numbers them; 1 is upright.
    orientation: int = 1
    # Columns and rows, which only Universal VTT gives. It does not say how many feet they are.
    squares: tuple[float, float] | None = None

    @property
    def image(self) -> Kept | None:
        """The picture as a battle holds it, or None if it is empty."""
        return Kept(self.content, self.width, self.height) if self.content else None


def read_map(path: Path) -> Picture:
    """Read and check a map's picture or a Universal VTT file. A large one takes tenths of a second."""
    with naming(path):
        content = read_bytes(path, MOST_VTT_BYTES)
        if content[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            return _universal_vtt(content, path.parent)
        if not content:
            raise BadInput("is empty")
        return _checked(content)


def read_token(path: Path) -> Picture:
    """Read a picture as an upright PNG of at most TOKEN_SIDE pixels a side, with no metadata."""
    return _read_reduced(path, TOKEN_SIDE, "PNG")


def _read_reduced(path: Path, side: int, kind: str) -> Picture:
    with naming(path):
        content = _checked(read_bytes(path, MOST_BYTES), MOST_TOKEN_SIDE).content
        with _opened(content) as image:
            image.draft(None, (2 * side, 2 * side))
            # Converting 16-bit grey would clip it to white.
            small = (image.point(lambda v: v / 256) if image.mode == "I;16" else image).convert("RGBA")
            small.thumbnail((side, side), Image.Resampling.LANCZOS)
            with suppress(*_FAULTS):
                small = ImageOps.exif_transpose(small)
            small.info.clear()
            small.save(out := io.BytesIO(), kind)
        return Picture(out.getvalue(), *small.size)


def read_handout(path: Path) -> Picture:
    """Read a picture as an upright WebP of at most HANDOUT_SIDE pixels a side, with no metadata."""
    return _read_reduced(path, HANDOUT_SIDE, "WEBP")


def measured(content: bytes, most_side: int = MOST_SIDE) -> Picture:
    """Return a picture with its size and orientation, from its header alone."""
    with _opened(within_limit(content, MOST_BYTES)) as image:
        orientation = _orientation(image)
        width, height = image.size[::-1] if orientation > 4 else image.size
    require_fits(width, height, most_side)
    return Picture(content, width, height, orientation)


def _checked(content: bytes, most_side: int = MOST_SIDE) -> Picture:
    """Return a picture in a format that a battle can hold, or raise `BadInput` if its data is damaged."""
    picture = measured(as_png_if_needed(content, most_side), most_side)
    with _opened(picture.content) as image:
        if image.format in ("JPEG", "MPO"):
            # JPEG has no checksums, so it is read through, at an eighth of its size.
            image.draft("L", (1, 1))
            image.load()
        else:
            image.verify()
    return picture


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as image:
            yield image
    except UnidentifiedImageError:
        raise BadInput("is damaged, or is not a PNG, JPEG, WebP, GIF, AVIF or SVG picture") from None
    except _FAULTS:
        raise BadInput("is a damaged picture") from None


def _orientation(image: Image.Image) -> int:
    # A picture is worth having even if its EXIF is not.
    with suppress(*_FAULTS):
        # PNG's own getexif decodes the whole picture, to look behind it.
        turn = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
        if isinstance(turn, int) and 1 <= turn <= 8:
            return turn
    return 1


def _universal_vtt(content: bytes, folder: Path) -> Picture:
    """Read the picture and the size in squares of a Universal VTT map."""
    # `map_origin` moves only walls and lights, which are not read: the picture always covers `map_size`.
    document = parse_json(content)
    resolution, image = document.get("resolution"), document.get("image") or ""
    size = resolution.get("map_size") if isinstance(resolution, dict) else None
    if not isinstance(size, dict):
        raise BadInput("is not a Universal VTT map: it has no resolution with a map_size")
    squares = _squares(size.get("x"), "map_size x"), _squares(size.get("y"), "map_size y")
    if not image:
        return Picture(b"", 0, 0, squares=squares)
    try:
        picture = _checked(_image(str(image), folder))
    except BadInput as error:
        raise BadInput(f"its image {error}") from None
    return replace(picture, squares=squares)


def _image(text: str, folder: Path) -> bytes:
    """Return the bytes of a Universal VTT map's image, which is base64 or the name of a file beside it."""
    if text[-5:].lower().endswith(PICTURE_SUFFIXES):
        # Only beside it: a map from elsewhere may not name any file on this computer.
        name = PureWindowsPath(text[-200:]).name
        if not (folder / name).is_file():
            raise BadInput(f'is the file "{name}", which is not in the same folder')
        return read_bytes(folder / name, MOST_BYTES)
    # Some tools write it as a data address, or in lines.
    text = "".join(text.rpartition(",")[2].split()).rstrip("=")
    with failing_as("is damaged: it is not base64", ValueError):
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)


def _squares(value: object, what: str) -> float:
    with suppress(ValueError):
        if 1 <= (number := float(str(value))) <= MOST_SQUARES:
            return number
    raise BadInput(f"{what} should be from 1 to {MOST_SQUARES:,} squares, not {value!r:.40}")
