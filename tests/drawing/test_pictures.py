import base64
import io
import json
import random

import pytest
from PIL import Image, ImageOps
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QImageReader, QPainter

from battlemap.drawing.map_picture import MapPicture, map_picture
from battlemap.drawing.startup import application
from battlemap.files import maps
from battlemap.files.saved.database import MOST_ROW_BYTES
from battlemap.rules.core.errors import BadInput

KINDS = ("PNG", "JPEG", "WEBP")


def quarters(kind, size=(80, 40), orientation=1):
    image = Image.frombytes("RGB", (2, 2), bytes([255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0]))
    (exif := Image.Exif())[0x0112] = orientation
    return saved(image.resize(size, Image.Resampling.NEAREST), kind, exif=exif)


def saved(image, kind, **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def vtt(image, **changes):
    resolution = {"map_origin": {"x": 7, "y": -3}, "map_size": {"x": 8, "y": 4.5}, "pixels_per_grid": 10}
    return json.dumps({"format": 1.0, "resolution": resolution, "image": image} | changes).encode()


@pytest.fixture
def file(tmp_path):
    def write(content):
        (path := tmp_path / "Åsa 戦い.png").write_bytes(content)
        return path

    application()
    return write


def painted(picture, areas=(None,), size=120):
    target = QImage(size, size, QImage.Format.Format_RGB32)
    target.fill(0)
    painter = QPainter(target)
    for area in areas:
        painter.setClipRect(area or QRectF(target.rect()))
        picture.paint(painter, QRectF(target.rect()), area)
    painter.end()
    return target


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_measured_and_drawn_upright(file, kind, orientation):
    content = quarters(kind, orientation=orientation)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    found = maps.read_map(file(content))
    assert (found.content, (found.width, found.height)) == (content, upright.size)
    (picture := MapPicture(content)).wait()
    drawn, wanted = painted(picture), upright.resize((120, 120))
    for point in ((20, 20), (100, 20), (20, 100)):
        assert drawn.pixelColor(*point).getRgb()[:3] == pytest.approx(wanted.getpixel(point), abs=12)


def test_universal_vtt(file):
    text = base64.b64encode(content := quarters("WEBP")).decode()
    for each in (vtt(text), b"\xef\xbb\xbf" + vtt(f"data:image/webp;base64,{text}", format=0.2)):
        assert maps.read_map(file(each)) == maps.Picture(content, 80, 40, squares=(8, 4.5))
    assert maps.read_map(file(vtt(""))) == maps.Picture(b"", 0, 0, squares=(8, 4.5))


REFUSED = [
    *((quarters(kind, (400, 400))[:-60], "damaged") for kind in KINDS),
    (b"", "is empty"),
    (saved(Image.new("RGB", (4, 4)), "BMP"), "not a PNG"),
    # Cut short as well, to show that the size is refused before anything is decoded.
    (saved(Image.new("1", (16_385, 2)), "PNG")[:-20], "16,385 × 2 pixels, over the limit of 16,384"),
    (vtt("not base64!"), "its image is damaged"),
    (vtt("AAAA"), "its image is damaged"),
    (vtt("", resolution=[]), "not a Universal VTT"),
    (vtt("", resolution={"map_size": {"x": 0, "y": 4}}), "map_size x"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=range(len(REFUSED)))
def test_a_bad_map_is_refused_by_name(file, content, message):
    with pytest.raises(BadInput, match=f"戦い.png: .*{message}"):
        maps.read_map(file(content))


def test_the_largest_picture_fits_the_battle_file(file):
    assert maps.MOST_BYTES * 4 / 3 < MOST_ROW_BYTES
    with pytest.raises(BadInput, match="45 MB"):
        maps.read_map(file(quarters("PNG").ljust(maps.MOST_BYTES + 1, b"\0")))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_only_bad_input_escapes_from_a_spoilt_picture(file):
    dice, outcomes = random.Random(3), set()
    for content in [quarters(kind, orientation=6) for kind in KINDS] * 150:
        at = dice.randrange(len(content))
        path = file(content[:at] + dice.randbytes(1) + content[at + 1 :])
        try:
            outcomes.add(bool(maps.read_map(path) and maps.read_token(path)))
        except BadInput:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_token_is_small_upright_and_keeps_its_transparency(file):
    token = maps.read_token(file(quarters("JPEG", (2000, 1000), orientation=6)))
    assert maps.measured(token.content) == token
    assert (token.width, token.height, token.orientation) == (128, 256, 1)
    for image, pixel in (
        (Image.new("RGBA", (9, 9), (1, 2, 3, 40)), (1, 2, 3, 40)),
        (Image.new("I;16", (9, 9), 32768), (128, 128, 128, 255)),
    ):
        small = Image.open(io.BytesIO(maps.read_token(file(saved(image, "PNG"))).content))
        assert (small.size, small.getpixel((4, 4))) == ((9, 9), pixel)


def test_a_picture_over_qts_own_limit_arrives_by_signal_and_is_shared(file, qtbot):
    QImageReader.setAllocationLimit(256)
    content = saved(Image.new("RGB", (8400, 8400), "blue"), "JPEG")
    picture = map_picture(content)
    assert picture.loading and map_picture(bytes(bytearray(content))) is picture
    with qtbot.waitSignal(picture.ready, timeout=20_000):
        pass
    assert painted(picture).pixelColor(60, 60).getRgb()[:3] == pytest.approx((0, 0, 255), abs=3)


@pytest.mark.parametrize("side", [37, 700])
def test_tiles_meet_without_a_seam(file, side):
    noise = Image.frombytes("L", (side, side), random.Random(1).randbytes(side * side))
    (picture := MapPicture(saved(noise, "PNG"))).wait()
    tiles = [QRectF(x, y, 40, 40) for x in (0, 40, 80) for y in (0, 40, 80)]
    whole, tiled = painted(picture), painted(picture, tiles)
    assert max(abs(a - b) for a, b in zip(bytes(whole.bits()), bytes(tiled.bits()), strict=True)) < 20


def test_a_broken_picture_has_a_placeholder(file):
    picture = MapPicture(quarters("PNG")[:90])
    waiting = painted(picture, size=400)
    picture.wait()
    assert picture.broken and painted(picture, size=400) != waiting
