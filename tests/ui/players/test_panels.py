"""The players can play from their screen."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QRectF

from battlemap.drawing.ink import Ink
from battlemap.export import film
from tests.support import scenario, unit
from tests.ui.players.support import exported, pixels, point_of, watched

ORCS = [{"name": "Orc", "count": 50}]


def opened(gm, *more, **keys):
    pikes = unit("a", "blue", 20, 20, name="Pikes", facing="south", initiative=5, player="Ana")
    raiders = unit("b", "red", 20, 25, name="Raiders", creatures=ORCS, initiative=2)
    return watched(gm, scenario(pikes, raiders, unit("c", "red", 50, 8), *more, **keys))


def test_a_turn_is_played_from_the_screen(gm):
    window = opened(gm, players={"Ana": "typed"})
    assert [(each.name, each.under) for each in window.view.upcoming] == [
        ("Pikes", "Ana, now"),
        ("Red", "2 units"),
    ]
    assert "Attack Raiders" in window.shown.hand.options and window.shown.hand.targets == ("b",)
    gm.hover("b")
    assert window.preview.labels == (("b", "50% chance"),)
    gm.click("b")
    detail = "Attack: Pikes against Raiders · 11 or more on the die hits · The app adds the +2"
    assert window.shown.prompt == ("Ana", "d20", "d20", detail)
    bar = gm.page.battle_layout.dice_bar
    gm.key("9")
    assert (bar.question.needed, bar.reading) == (11, "9 on the die, and 11 with the +2")
    gm.key("Backspace")
    gm.type("17", "2")
    assert window.shown.news[0].text == "The Pikes struck down 10 of the Raiders"
    gm.key("Space")
    gm.hover("a")
    assert (window.shown.hand, window.preview) == (None, None)
    gm.page.game.order("casualties", units="a", amount=3)
    gm.key("Space", "Space")
    assert ["".join(span.text for span in line) for line in window.shown.since] == ["Pikes lost 3 BR"]


@pytest.mark.parametrize("player", ["Bo", ""])
def test_a_player_is_asked_for_their_heros_save_and_the_gm_answers_with_a_click(gm, player):
    oil = {"name": "Oil", "range": 200, "size": 5, "damage": 9, "save": "dexterity", "dc": 15}
    thrower = unit("d", "red", 28, 20, initiative=9, powers=[oil])
    window = opened(gm, thrower, heroes=[{"id": "Ash", "player": player, "unit": "a", "hp": 30}])
    gm.page.game.order("power", unit="d", power="oil", at=[20, 20])
    asked = ("Bo", "d20", "a DC 15 Dexterity save", "Oil deals 9, or 4 on a save")
    assert window.shown.prompt == (asked if player else None)
    gm.push(gm.page.battle_layout.dice_bar.options[0])
    assert gm.state.heroes["Ash"].hp == 26 and "Ash made the save" in gm.log


def test_a_secret_roll_and_a_hidden_unit_in_the_way_show_nothing(gm):
    def shown(*lurkers):
        window = opened(gm, *lurkers, sides=[{"id": "red", "dice": "typed"}], rules={"spotting_range": 0})
        gm.lift("a", (8, 20))
        seen = window.preview, window.shown.hand
        gm.key("Escape")
        if lurkers:
            gm.page.game.order("morale-check", units="wolves")
            assert gm.controller.waiting and not window.shown.prompt
        return seen

    plain = shown()
    assert plain[0].path[-1] == (8, 20)
    assert plain == shown(unit("wolves", "red", 10, 25, hidden=True, stealth=30, initiative=-9))


def test_the_camera_goes_to_a_kill_and_both_screens_say_so(gm):
    window = opened(gm, map={"width": 200, "height": 100})
    gm.page.game.order("place", unit="c", to=[180, 90])
    gm.page.game.order("casualties", units="c", amount=10, why="A landslide")
    assert window.clear.contains(window.to_view(point_of((180, 90))))
    assert gm.page.headline.text == window.shown.news[0].text == "A landslide dealt 10 BR to c, who perished"


def test_the_autopilot_pauses_at_a_headline_and_logs_its_reasons(gm, qtbot):
    late = unit("late", "red", 50, 30, arrives=2, initiative=9)
    gm.window.preferences.set("pauses", True)
    opened(gm, late, unit("d", "blue", 5, 35, initiative=7))
    gm.key("X", "Space", "Ctrl+Space")
    qtbot.waitUntil(lambda: gm.page.autopilot.paused)
    position = gm.controller.position
    qtbot.wait(30)
    assert gm.controller.position == position and "The autopilot: " in gm.log
    gm.push(gm.page.autopilot.caption.accept_button)
    assert gm.controller.position > position or not gm.page.autopilot.driver
    assert "autopilot" not in repr(gm.page.projector.window.projection.shown)


def test_the_bare_map_and_each_panel_can_be_had(gm):
    window = opened(gm)
    assert len(window.arrangement.plates) == 4
    gm.menu("Players", "What a player can do")
    assert len(window.arrangement.plates) == 3
    gm.menu("Players", "The bare map")
    assert not window.arrangement.plates


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
def test_twelve_pcs_with_long_names_fit_and_no_letter_is_small(gm, monkeypatch, size):
    heroes = [
        {"id": f"h{n}", "name": f"Wilhelmina the {n}th", "player": f"Bartholomew {n}", "unit": "a", "hp": 9}
        for n in range(12)
    ]
    window, sizes = opened(gm, heroes=heroes), []
    window.resize(*size)
    gm.key("A", "Return")

    def noting(draw):
        def noted(ink, words, x, y, size, *more, **keys):
            sizes.append(size * abs(ink.painter.transform().m22()) if words else 99)
            return draw(ink, words, x, y, size, *more, **keys)

        return noted

    for name in ("text", "wrapped"):
        monkeypatch.setattr(Ink, name, noting(getattr(Ink, name)))
    window._plates = []
    window.repaint()
    assert min(sizes) >= 0.99 * min(size[1], size[0] * 0.75) / 45
    rects = [plate.rect for plate in window.arrangement.plates]
    screen = QRectF(0, 0, 1080 * size[0] / size[1], 1080)
    assert all(
        screen.contains(one) and not any(map(one.intersects, rects[:n])) for n, one in enumerate(rects)
    )
    assert any(window.view.party in plate.says for plate in window.arrangement.plates)


def test_players_who_have_lost_read_the_same_true_reason_as_the_gm(gm):
    window = opened(gm)
    gm.page.game.order("rout", units=["a"], force=True)
    why = "No troops are still fighting against Red"
    assert window.shown.ending[:2] == ("Victory to Red", why)
    assert gm.controls.victory_panel.subtitle.startswith(why)


def test_the_ending_tells_why_and_each_pcs_deeds(gm):
    window = opened(gm, heroes=[{"id": "ilsa", "player": "Bo", "unit": "a"}])
    before = pixels(window)
    gm.page.game.order("fight", hero="ilsa", target="b", damage=30)
    gm.page.game.order("rout", units=["b", "c"], force=True)
    ending = window.shown.ending
    assert ending[:2] == ("Victory to Blue", "No troops are still fighting against Blue")
    assert pixels(window) != before
    assert ending.deeds[0][1].startswith("Felled 20")
    panel = gm.controls.victory_panel
    assert panel.table.rows[1].story == ending.deeds[0][1] and "Red lost 20." in panel.subtitle
    gm.push(panel.buttons[0])
    assert gm.form.windowTitle() == "Battle report"


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_a_moving_picture_is_made_small_enough(gm, monkeypatch, suffix):
    opened(gm)
    gm.key("A", "Return", "Space", "Space")
    gm.drag("c", (45, 8))
    chronicle = gm.controller.chronicle(players=True)
    whole = exported(chronicle, "film", suffix, 400)
    assert Image.open(io.BytesIO(whole)).n_frames > 4
    monkeypatch.setattr(film, "MOST_BYTES", len(whole))
    assert Image.open(io.BytesIO(exported(chronicle, "film", suffix, 400))).width == 300


def test_a_roll_that_an_enemys_power_has_caused_names_it(gm):
    oil = {"name": "Oil", "range": 200, "size": 40, "damage": 50}
    window = opened(gm, unit("d", "red", 28, 20, initiative=9, powers=[oil]), players={"Ana": "typed"})
    gm.page.game.order("power", unit="d", power="oil", at=[20, 17])
    assert window.shown.prompt.detail.startswith("Oil: Retreat check: Pikes")
