"""Pictures for the map and for tokens, and Universal VTT maps, checked before they are kept."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PureWindowsPath

from battlemap.files.decoding import rasters, svg
from battlemap.files.decoding.ordinary import is_ordinary, kind_of
from battlemap.files.decoding.rasters import MOST_SIDE
from battlemap.files.decoding.reading import Reading, TooHeavy, watched
from battlemap.files.documents import failing_as, naming, parse_json, read_bytes, within_limit
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Image as Kept

# Even as base64, it fits in a row of the battle file.
MOST_BYTES = 45_000_000
MOST_VTT_BYTES = 64_000_000
MOST_SQUARES = 10_000
SVG_SIDE = 4096
_LIGHT_SVG_SIDE = 2048
TOKEN_SIDE = 256
HANDOUT_SIDE = 1920
MOST_TOKEN_SIDE = 8192
# For file dialogs and drops only; the format is recognised from the content.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif", ".svg")
MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".dd2vtt", ".uvtt", ".df2vtt")
# A file, or the bytes of a picture that was pasted.
Source = Path | bytes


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


def read_map(source: Source, reading: Reading | None = None) -> Picture:
    """Read and check a map's picture or a Universal VTT file. A large one takes tenths of a second."""
    if not reading:
        return watched(partial(read_map, source))
    with _taken_up(source, MOST_VTT_BYTES, reading) as (content, folder):
        if folder and content[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            return _universal_vtt(content, folder, reading)
        if not content:
            raise BadInput("is empty")
        return _checked(content, folder, reading)


def read_token(source: Source, reading: Reading | None = None) -> Picture:
    """Read a picture as an upright PNG of at most TOKEN_SIDE pixels a side, with no metadata."""
    return _read_reduced(source, TOKEN_SIDE, "PNG", reading)


def read_handout(source: Source, reading: Reading | None = None) -> Picture:
    """Read a picture as an upright WebP of at most HANDOUT_SIDE pixels a side, with no metadata."""
    return _read_reduced(source, HANDOUT_SIDE, "WEBP", reading)


def _read_reduced(source: Source, side: int, kind: str, reading: Reading | None) -> Picture:
    if not reading:
        return watched(partial(_read_reduced, source, side, kind))
    with _taken_up(source, MOST_BYTES, reading) as (content, folder):
        # A small SVG is drawn too large and then reduced, which keeps its thin lines.
        picture = _checked(content, folder, reading, MOST_TOKEN_SIDE, max(side, 2 * TOKEN_SIDE))
        return Picture(*rasters.reduced(picture.content, side, kind))


def read_stored(content: bytes) -> Picture:
    """Return a battle's map in a form that is safe to decode. A battle file may come from anyone."""
    if kind_of(content) and not is_ordinary(content):
        rewrite = partial(rasters.rewritten, content, MOST_SIDE)
        content = Reading().run(lambda reading: reading.decode(rewrite))
    return measured(content)


@contextmanager
def _taken_up(source: Source, most_bytes: int, reading: Reading) -> Iterator[tuple[bytes, Path | None]]:
    """Yield a picture's bytes and its folder, and put its name before any complaint."""
    path = source if isinstance(source, Path) else Path("the pasted picture")
    with naming(path):
        reading.begin(path.name)
        yield (source, None) if isinstance(source, bytes) else (read_bytes(path, most_bytes), path.parent)


def measured(content: bytes, most_side: int = MOST_SIDE) -> Picture:
    """Return an ordinary picture with its size and orientation, from its header alone."""
    with rasters.opened(content, most_side) as image:
        orientation = rasters.orientation(image)
        width, height = image.size[::-1] if orientation > 4 else image.size
    return Picture(content, width, height, orientation)


def _checked(
    content: bytes,
    folder: Path | None,
    reading: Reading,
    most_side: int = MOST_SIDE,
    svg_side: int = SVG_SIDE,
) -> Picture:
    """Return a picture as an ordinary PNG, JPEG or WebP, which is all that a battle holds."""
    if is_ordinary(within_limit(content, MOST_BYTES)):
        rasters.require_whole(content, most_side)
    elif svg.is_svg(content):
        content = _drawn(content, folder, svg_side, reading)
    elif kind_of(content) or rasters.is_gif_or_avif(content):
        content = reading.decode(partial(rasters.rewritten, content, most_side))
    else:
        raise BadInput(rasters.UNKNOWN)
    return measured(within_limit(content, MOST_BYTES), most_side)


def _drawn(content: bytes, folder: Path | None, side: int, reading: Reading) -> bytes:
    """Draw an SVG. If it is too heavy, try it smaller and without its blurs, which cost most."""
    savings = [f"{_LIGHT_SVG_SIDE:,} pixels across"] if side > _LIGHT_SVG_SIDE else []
    if svg.has_blurs(content):
        savings.append("without its blurs and shadows")
    try:
        png, remark = reading.decode(partial(svg.drawn, content, folder, side), share=0.5 if savings else 1)
    except TooHeavy:
        if not savings:
            raise
        lighter = partial(svg.drawn, content, folder, min(side, _LIGHT_SVG_SIDE), blurs=False)
        png, remark = reading.decode(lighter)
        reading.remarks.append(
            f"{reading.name} is heavy, so it is drawn {' and '.join(savings)}."
            " For the best picture, save it as a PNG from the program that made it"
        )
    if remark:
        reading.remarks.append(f"{reading.name} {remark}")
    return png


def _universal_vtt(content: bytes, folder: Path, reading: Reading) -> Picture:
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
        picture = _checked(_image(str(image), folder), folder, reading)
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
