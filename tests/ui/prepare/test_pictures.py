"""Map and token pictures, from the drop to every window and export."""

import random

import pytest
from PIL import Image
from PIL import Image as PillowImage
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from battlemap.cli import main
from battlemap.files.maps import read_token
from battlemap.rules.grid.model.geometry import Facing
from tests.files.picture_files import GREEN, MAGENTA, picture, universal_vtt
from tests.support import scenario, unit
from tests.ui.preparing_gm import drop, new, pick, shop


def like(colour, wanted):
    rgb = colour.getRgb()[:3] if isinstance(colour, QColor) else colour[:3]
    return all(abs(a - b) < 45 for a, b in zip(rgb, wanted, strict=True))


def seen(gm, qtbot, where):
    qtbot.waitUntil(lambda: not gm.canvas.battle_scene.picture.loading, timeout=30_000)
    return gm.canvas.viewport().grab().toImage().pixelColor(gm.point(where))


def count(image, wanted):
    pixels = ((x, y) for x in range(0, image.width(), 6) for y in range(0, image.height(), 6))
    return sum(like(image.pixelColor(*each), wanted) for each in pixels)


def test_a_picture_of_8400_pixels_a_side_is_shown(gm, qtbot, tmp_path):
    huge = Image.new("P", (8400, 8400))
    huge.putpalette([*GREEN, *MAGENTA])
    huge.paste(1, (0, 0, 4200, 4200))
    huge.save(tmp_path / "huge.png", compress_level=1)
    drop(gm, tmp_path / "huge.png")
    gm.fill()
    assert (gm.state.name, gm.state.field.width, gm.state.field.height) == ("huge", 60, 60)
    assert like(seen(gm, qtbot, (12, 12)), MAGENTA)
    assert like(seen(gm, qtbot, (47, 47)), GREEN)


def test_a_phone_photo_is_the_right_way_up(gm, qtbot, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    new(gm)
    drop(gm, picture(tmp_path / "photo.jpg", exif=exif))
    gm.fill(width=30)
    assert (gm.state.field.width, gm.state.field.height) == (30, 45)
    assert like(seen(gm, qtbot, (24, 9)), MAGENTA)
    assert like(seen(gm, qtbot, (5, 9)), GREEN)


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_webp_maps_and_tokens_reach_the_players_and_the_exports(gm, qtbot, tmp_path, mode):
    places = {"mode": mode, "locations": [{"id": "x"}], "units": [{"id": "a", "side": "party", "at": "x"}]}
    gm.open(scenario(unit("a", "blue", 40, 30), unit("b", "red", 50, 30)) if mode == "grid" else places)
    drop(gm, picture(tmp_path / "map.webp"))
    if gm.form:
        gm.fill()
    Image.new("RGB", (64, 64), yellow := (255, 255, 0)).save(tmp_path / "face.webp")
    drop(gm, tmp_path / "face.webp", "a")
    gm.key("F2", "F11")
    projection = gm.page.projector.projections[0]
    qtbot.waitUntil(lambda: not projection.battle_scene.picture.loading)
    for colour in (GREEN, yellow):
        qtbot.waitUntil(lambda colour=colour: count(projection.grab().toImage(), colour) > 10)
    for view in ("gm", "players"):
        out = tmp_path / f"{view}.png"
        assert main(["export", str(gm.page.game.file.path), str(out), "--view", view, "--width", "800"]) == 0
        colours = Image.open(out).convert("RGB").getcolors(10**6)
        for colour in (GREEN, MAGENTA, yellow):
            assert sum(n for n, each in colours if like(each, colour)) > 100


@pytest.mark.parametrize("keys", [{"version": 1.0}, {"origin": (7, -3)}, {"image": False}])
def test_a_universal_vtt_map_asks_for_its_square(gm, tmp_path, keys):
    new(gm)
    drop(gm, universal_vtt(tmp_path / "map.dd2vtt", **keys))
    gm.fill(feet=5000)
    assert "a map can be 20,000 ft a side" in gm.form.error.text()
    gm.fill(feet=50)
    assert (gm.state.field.width, gm.state.field.height) == (75, 50)
    assert gm.state.frame == ((0, 0, 1500, 1000) if keys.get("image", True) else None)


def test_a_known_distance_sets_the_scale(gm, tmp_path):
    new(gm)
    drop(gm, picture(tmp_path / "map.png"))
    gm.fill(by="I will mark a distance that I know")
    gm.drag(QPointF(300, 400), QPointF(900, 400))
    gm.fill(feet=1000)
    assert gm.state.frame[2] == pytest.approx(2000, rel=0.01)
    assert gm.canvas.in_sight.contains(gm.canvas.battle_scene.bounds.adjusted(5, 5, -5, -5))


def test_fitting_a_picture_cuts_off_no_painted_ground(gm, tmp_path):
    new(gm)
    pick(gm, "Field", "1", "Woods")
    gm.click((44, 33))
    drop(gm, picture(tmp_path / "map.png"))
    gm.fill(width=30)
    assert (gm.state.field.width, gm.state.field.height, gm.state.frame) == (45, 34, (0, 0, 600, 400))


def test_a_damaged_picture_is_refused_by_name(gm, tmp_path):
    new(gm)
    (path := tmp_path / "torn.png").write_bytes(picture(tmp_path / "whole.png").read_bytes()[:200])
    drop(gm, path)
    assert "torn.png: is a damaged picture" in gm.notice
    assert gm.controller.position == 0


def test_a_wall_section_is_drawn_on_the_squares_that_it_blocks(gm):
    new(gm)
    pick(gm, "Works", "Stone wall")
    gm.click(at := (20, 24))
    gm.key("Esc")
    for quarters in (1, 2, 3, 4):
        gm.click(at)
        gm.key("R")
        # By its end, as well as by its middle.
        grip = (0, 2) if quarters % 2 else (2, 0)
        to = (at[0] + 3, at[1] + 1)
        gm.drag((at[0] + grip[0], at[1] + grip[1]), (to[0] + grip[0], to[1] + grip[1]))
        (wall,), at = gm.state.machines.values(), to
        assert (wall.at, wall.facing) == (at, Facing.NORTH.turned(quarters))
        shop(gm).choose([])
        image, (left, top, right, bottom) = gm.canvas.viewport().grab().toImage(), wall.box
        near = [(at[0] + east, at[1] + south) for east in range(-4, 5) for south in range(-4, 5)]
        shades = {square: image.pixelColor(gm.point(square)) for square in near}
        drawn = {
            square for square, shade in shades.items() if shade.hsvSaturation() < 36 or shade.value() < 150
        }
        blocked = {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
        # The post at each end stands on the line between two squares.
        posts = {(at[0] + way * grip[0] * 3 // 2, at[1] + way * grip[1] * 3 // 2) for way in (-1, 1)}
        assert drawn - posts == blocked


def test_a_token_given_forty_pictures_in_turn_stores_each_once(gm, tmp_path):
    gm.open({"mode": "grid", "units": [{"id": "a", "side": "red", "at": [9, 9], "br": 5}]})
    game, rng, stored = gm.page.game, random.Random(0), 0
    for number in range(40):
        PillowImage.frombytes("RGB", (64, 64), rng.randbytes(64 * 64 * 3)).save(
            path := tmp_path / f"{number}.png"
        )
        image = read_token(path).image
        game.order("portrait", units="a", picture=image)
        stored += len(image.content)
    assert game.file.path.stat().st_size < 1.5 * stored + 100_000
