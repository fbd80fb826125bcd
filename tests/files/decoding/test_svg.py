"""What an SVG shows: its words, the pictures that it links to, and a lighter form if it is heavy."""

import base64
import io
from functools import partial

import pytest
import resvg_py
from PIL import Image

from battlemap.files import maps
from battlemap.files.decoding.reading import Reading, TooHeavy
from battlemap.files.decoding.svg import drawn
from battlemap.rules.core.errors import BadInput
from tests.files.picture_files import GREEN, SAMPLES, plain, svg

DOT = '<circle r="2"/>'


def draw(path, side=120):
    png, remark = drawn(path.read_bytes(), path.parent, side)
    return Image.open(io.BytesIO(png)).convert("RGBA"), remark


def linking(link):
    return f'<image width="60" height="30" preserveAspectRatio="none" xlink:href="{link}"/>'


def green(image):
    return image.getpixel((60, 30))[:3] == pytest.approx(GREEN, abs=4)


@pytest.fixture
def no_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))


def test_a_maps_labels_are_drawn_on_a_computer_with_no_fonts(no_fonts):
    image = draw(SAMPLES / "map-labels.svg", 600)[0].convert("L")
    assert all(image.crop((150, y - 25, 300, y)).getextrema()[0] < 60 for y in (150, 210, 270))


@pytest.mark.parametrize(
    "family",
    ["sans-serif", "monospace", "cursive", "fantasy", "system-ui", "'No Such', Nor This", "3 Dumb", ""],
)
def test_words_are_drawn_in_any_family(tmp_path, no_fonts, family):
    words = f'<text y="20" font-family="{family}" font-weight="900" font-style="italic">Брод</text>'
    assert draw(svg(tmp_path / "a.svg", words))[0].getbbox()
    assert draw(svg(tmp_path / "outer.svg", linking("a.svg")))[0].getbbox()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "AVIF"])
def test_a_picture_beside_it_or_inside_it_is_drawn(tmp_path, kind):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "Å b.pic").write_bytes(content := plain(kind))
    svg(tmp_path / "art" / "inset.svg", linking("Å b.pic"))
    embedded = f"data:application/octet-stream;base64,{base64.encodebytes(content).decode()}"
    for link in ("art/%C3%85%20b.pic", r"art\Å b.pic", "./art/inset.svg", embedded):
        image, remark = draw(svg(tmp_path / "a.svg", linking(link)))
        assert green(image) and not remark


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("lost.png", "not a file in the SVG's own folder"),
        ("../secret.png", "not a file in the SVG's own folder"),
        ("%2E%2E/secret.png", "not a file in the SVG's own folder"),
        ("{outside}", "not a file in the SVG's own folder"),
        ("https://maps.invalid/a.png", "uses no network"),
        ("torn.png", "damaged"),
        ("data:image/png;base64,AAAA", "an embedded picture"),
        ("a.svg", "nested too deep"),
    ],
)
def test_a_link_that_is_not_drawn_is_named(tmp_path, link, cause):
    (folder := tmp_path / "maps").mkdir()
    (outside := tmp_path / "secret.png").write_bytes(plain("PNG"))
    (folder / "torn.png").write_bytes(plain("PNG")[:60])
    link = link.format(outside=outside)
    image, remark = draw(svg(folder / "a.svg", linking(link) + DOT))
    assert not green(image) and cause in remark and (link[-10:] in remark or link.startswith("data:"))
    with pytest.raises(BadInput, match=f"would be blank without.*{cause}"):
        draw(svg(folder / "a.svg", '<rect width="60" height="30"/>' + linking(link)))


def test_a_part_of_another_file_is_named_and_a_hyperlink_is_not(tmp_path):
    body = f'<a href="https://maps.invalid">{DOT}</a><use href="icons.svg#keep"/>'
    remark = draw(svg(tmp_path / "a.svg", body))[1]
    assert "icons.svg#keep" in remark and "invalid" not in remark


def test_a_heavy_map_is_drawn_smaller_and_without_its_blurs(tmp_path):
    class Busy(Reading):
        def decode(self, work, share=1):
            if share < 1:
                raise TooHeavy
            return work()

    body = (
        '<filter id="b"><feGaussianBlur stdDeviation="3"/></filter><style>.c { filter: url("#b") }</style>'
        '<rect width="9" height="9" filter="url(#b)"/><rect x="20" width="9" height="9" class="c"/>'
        '<rect x="40" width="9" height="9" style="filter:url(\'#b\')"/>'
    )
    image = Image.open(io.BytesIO(maps.read_map(svg(tmp_path / "a.svg", body), busy := Busy()).content))
    assert image.size == (2048, 1024)
    assert [image.getpixel((x * 2048 // 60, 9))[3] for x in (1, 21, 41)] == [255] * 3
    assert "a.svg is heavy, so it is drawn 2,048 pixels across and without its blurs" in busy.remarks[0]
