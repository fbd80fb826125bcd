"""Kinds of fault that other map tools have shipped, where no test of a feature tries them already."""

import base64
import io
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from battlemap.export.products import Request, produce
from battlemap.files.opening import open_copy
from battlemap.files.saved.backups import last_good
from battlemap.rules.core.odds import finish
from battlemap.rules.core.questions import Roll, Unanswered
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.flight_and_charge import reach_of
from battlemap.rules.grid.movement.paths import plan
from tests.files.picture_files import GREEN, MAGENTA, picture
from tests.rules.locations.support import melee, volley
from tests.support import Game, duel, order, scenario, unit
from tests.ui.players.support import FORMATS, exported
from tests.ui.prepare.test_pictures import like
from tests.ui.preparing_gm import drop

NAME = "Åsa 戦い"
MARCHER, FOE = unit("a", "blue", 5, 10, initiative=5), unit("b", "red", 50, 30)
LURKER = unit("wolves", "red", 17, 10, hidden=True)
# So that nobody rolls to spot it.
UNWATCHED = {"spotting_range": 20}


def test_a_move_that_met_an_ambush_is_undone_and_redone_as_far_as_it_went(gm):
    gm.open(scenario(MARCHER, FOE, LURKER, rules=UNWATCHED))
    before, home = gm.state, gm.point("a")
    gm.drag("a", (20, 10))
    after = gm.state
    assert (gm["a"].at, gm["wolves"].hidden) == ((12, 10), False)
    gm.key("Ctrl+Z")
    assert (gm.state, gm.point("a")) == (before, home)
    gm.restart()
    gm.key("Ctrl+Y")
    assert (gm.state, gm.point("a")) == (after, gm.point((12, 10)))


def test_a_move_that_a_rout_stopped_is_redone_without_its_dice():
    game = duel({"current_br": 6})
    before = game.state
    game.do("a move", 15, 3, 2, to=[20, 10])
    after = game.state
    assert game.figures("a", "at br status") == ([20, 20], 3, "routing")
    game.controller.undo()
    assert game.state == before
    game.controller.redo()
    assert (game.state, game.controller.dice.thrown) == (after, 0)


def test_saving_after_a_failed_open_harms_neither_file(gm, tmp_path):
    gm.open(scenario(MARCHER, FOE))
    first, state = gm.page.game.file.path, gm.state
    (damaged := tmp_path / "damaged.battle").write_bytes(content := first.read_bytes()[:5000])
    gm.with_file("Ctrl+O", damaged)
    assert "is damaged" in gm.notice
    gm.with_file("Ctrl+S", saved := tmp_path / "saved.battle")
    assert damaged.read_bytes() == content
    assert [open_copy(path)[0].state for path in (first, saved)] == [state, state]


def test_save_as_keeps_the_roll_that_is_waiting(tmp_path):
    game = duel(sides=[{"id": "blue", "dice": "typed"}])
    game.controller.give(game.controller.read(order("a attack", target="b")))
    game.controller.answer((15,))
    game.file.save_as(path := tmp_path / "waiting.battle")
    game.file.close()
    again, _ = open_copy(path)
    assert (again.waiting.answers, again.state.units["b"].br) == (((15,),), 10)
    again.answer((3,))
    assert again.state.units["b"].br == 7


def as_pillow(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", image.size().toTuple(), bytes(image.constBits()))


def map_in(content, suffix):
    """The pixels of an export; of a PDF, its first picture, and of a report, its last."""
    if suffix == "svg":
        renderer = QSvgRenderer(content)
        image = QImage(renderer.viewBox().size(), QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            renderer.render(painter)
        return as_pillow(image)
    if suffix == "pdf":
        content = content[content.index(b"\xff\xd8\xff") :]
    elif suffix != "png":
        content = base64.b64decode(re.findall(rb"data:image/(?:jpeg|webp);base64,([\w+/=]+)", content)[-1])
    return Image.open(io.BytesIO(content))


def magenta_corner(image):
    """Where the magenta lies, against the green."""
    small = image.convert("RGB").resize((60, 60), Image.Resampling.NEAREST)

    def middle(colour):
        found = [at for at in product(range(60), repeat=2) if like(small.getpixel(at), colour)]
        assert len(found) > 30
        return [sum(each) / len(found) for each in zip(*found, strict=True)]

    (x, y), (green_x, green_y) = middle(MAGENTA), middle(GREEN)
    return ("north" if y < green_y else "south") + ("-west" if x < green_x else "-east")


@pytest.mark.parametrize("name", ["photo.jpg", "photo.webp"])
def test_a_photo_taken_on_its_side_is_upright_in_every_window_and_export(gm, qtbot, tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    gm.open(scenario(MARCHER, unit("b", "red", 15, 30), map={"width": 30, "height": 45}))
    drop(gm, picture(tmp_path / name, exif=exif))
    gm.fill(width=30)
    gm.key("F2", "F5")
    gm.come_back()
    gm.key("F")
    gm.menu("Players", "Follow me")
    projection = gm.page.projector.window.projection
    for scene in (gm.canvas.battle_scene, projection.battle_scene):
        qtbot.waitUntil(lambda scene=scene: not scene.picture.loading)
    qtbot.waitUntil(lambda: projection.repaint() or projection.settled)
    assert magenta_corner(as_pillow(projection.grab().toImage())) == "north-east"
    gm.key("F2")
    assert magenta_corner(as_pillow(gm.canvas.viewport().grab().toImage())) == "north-east"
    for players, (kind, suffix) in product((False, True), FORMATS):
        if kind in ("picture", "report"):
            content = finish(produce(gm.controller.chronicle(players=players), Request(kind, suffix, 300)))
            # A PDF holds the pixels as they were stored. Its page turns them, and nothing here can draw one.
            wanted = "north-west" if suffix == "pdf" else "north-east"
            assert magenta_corner(map_in(content.content, suffix)) == wanted, suffix


def test_a_hidden_unit_in_the_way_bends_no_path_and_leaves_no_hole_in_the_reach():
    plain, secret = (GridTable(Game(MARCHER, FOE, *more, rules=UNWATCHED).state) for more in ((), [LURKER]))
    assert set(reach_of(secret, secret["a"]).squares()) == set(reach_of(plain, plain["a"]).squares())
    for to in [(20, 10), (17, 10), (20, 14)]:
        whole, cut = (plan(table, table["a"], to) for table in (plain, secret))
        assert (cut.objection, cut.surprises) == (None, ("wolves",))
        assert cut.path and cut.path == whole.path[: len(cut.path)]


@pytest.mark.parametrize("at", [[17, 10], [55, 5]], ids=["in the frame", "off it"])
def test_a_players_export_of_part_of_the_map_is_the_same_with_a_hidden_unit(gm, at):
    games = [Game(MARCHER, FOE, *more, rules=UNWATCHED) for more in ((), [LURKER | {"at": at}])]
    part = Request("picture", "svg", 300, QRectF(0, 0, 500, 400))

    def alike(request, *, players):
        one, other = (finish(produce(g.controller.chronicle(players=players), request)) for g in games)
        return one.content == other.content

    for request in (part, replace(part, suffix="png")):
        assert alike(request, players=True)
        assert not alike(request, players=False)


def test_a_home_folder_and_a_battle_with_letters_from_far_apart(gm, tmp_path, monkeypatch):
    gm.quit()
    monkeypatch.setenv("BATTLEMAP_HOME", str(home := tmp_path / NAME))
    gm.launch()
    gm.open(scenario(MARCHER, FOE, name=NAME))
    gm.key("G")
    gm.restart()
    path = gm.page.game.file.path
    assert (path, gm["a"].guarding) == (home.resolve() / "battles" / f"{NAME}.battle", True)
    assert last_good(path).is_relative_to(home)
    assert [each.name for each in gm.window.preferences.recent()] == [NAME]
    assert NAME in exported(gm.controller.chronicle(players=False), "report", "html").decode()


def every_end(game, data, answers=(), chance=Fraction(1)):
    """Each state that the order can lead to, face by face, with no bands and no merging."""
    left = iter(answers)

    def answer(question):
        if not isinstance(question, Roll):
            return next(iter(question.options))
        if (faces := next(left, None)) is None:
            raise Unanswered(question)
        return faces

    table = game.controller.system.table(game.state, data, answer)
    try:
        table.run()
    except Unanswered as stop:
        throws = list(product(*(range(1, sides + 1) for sides in stop.question.thrown)))
        for faces in throws:
            yield from every_end(game, data, (*answers, faces), chance / len(throws))
    else:
        yield table.commit(), chance


@pytest.mark.parametrize(("set_up", "verb"), [(volley, "shoot"), (melee, "attack")])
def test_a_location_battles_odds_equal_every_roll_of_the_real_attack(set_up, verb):
    game, found = set_up(), Counter()
    for state, chance in every_end(game, game.controller.read(order(f"a {verb}", target="b"))):
        found[f"attacker_{state.units['a'].status}"] += chance
        found[f"target_{state.units['b'].status}"] += chance
        found["ambush"] += chance * (len(state.units) > 2)
    shown = game.controller.system.odds_report(game.state, "a", "b")
    assert shown.pop("exact")
    assert {fate: Fraction(chance) for fate, chance in shown.items()} == {fate: found[fate] for fate in shown}
    assert 0 < found["target_destroyed"] < 1
