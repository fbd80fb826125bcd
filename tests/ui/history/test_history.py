from PySide6.QtCore import QPoint

from battlemap.controller.timeline import Timeline
from tests.rules.locations.support import HERO, Battle, ally, foe
from tests.support import duel, scenario, unit
from tests.ui.players.support import pixels


def played(gm):
    """Steps: 1 the start, 2 a moves, 3 and 4 turns end, 5 a routs, 6 it rallies, 7 it moves again."""
    gm.open(
        scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30), unit("c", "red", 50, 10, reserve=True))
    )
    gm.drag("a", (14, 10))
    gm.key("Space", "Space")
    gm.page.game.order("rout", units="a")
    gm.page.game.order("rally", units="a")
    gm.drag("a", (18, 10))
    assert (gm.controller.position, gm["a"].at) == (7, (18, 10))
    return gm.page.history


def test_the_timeline_marks_rounds_turns_and_big_moments():
    game = duel()
    game.end(3)
    game.do("casualties", units="a", amount=10)
    marks = Timeline(game.controller).marks(game.controller.line)
    assert [(mark.position, mark.rank, mark.entry and mark.entry.title) for mark in marks] == [
        (0, "round", "The set-up"),
        (1, "round", "Round 1"),
        (2, "turn", None),
        (3, "round", "Round 2"),
        (4, "turn", None),
        (5, "moment", "a destroyed"),
        (5, "moment", "Victory to Red"),
    ]


def test_a_location_battles_timeline_has_its_phases_and_events():
    battle = Battle(ally("a"), foe("b"), party=[HERO], events=[{"name": "Fire"}])
    battle.do("event", name="Fire")
    battle.do("outcome", won=True)
    battle.do("next")
    marks = Timeline(battle.controller).marks(battle.controller.line)
    assert [(mark.rank, mark.entry.title) for mark in marks[1:]] == [
        ("round", "Turn 1"),
        ("moment", "Fire is won"),
        ("turn", "Ranged phase"),
    ]


def test_looking_back_changes_nothing_and_refuses_orders(gm):
    history = played(gm)
    state, content = gm.state, gm.page.game.file.path.read_bytes()
    gm.key("Ctrl+H")
    track = history.bar.track
    gm.push(track, QPoint(round(track.x_of(2)), 40))
    assert history.map.isVisible() and not gm.canvas.isVisible() and not gm.controls.card.isVisible()
    assert history.map.sight.map.units["a"].unit.at == (14, 10)
    assert "a moved" in gm.log and "Round 2" not in gm.log
    for key in ("Space", "Ctrl+Z", "G"):
        gm.key(key)
        assert gm.notice.startswith("You are looking at the past")
    gm.window.notice.dismiss()
    gm.page.game.order("end", unit="a")
    assert gm.notice.startswith("You are looking at the past")
    steps = []
    for key in (",", ",", ",", ".", "Ctrl+.", "Ctrl+.", "Ctrl+,"):
        gm.key(key)
        steps.append(history.game.shown.position)
    assert steps == [1, 0, 0, 1, 3, 4, 3]
    gm.push_row(history.moments.marks, 3)
    assert gm.entries[-1].title == "Victory to Red"
    gm.key("Esc")
    assert gm.canvas.isVisible() and gm.controls.card.isVisible() and "Round 2" in gm.log
    assert gm.state is state
    assert gm.page.game.file.path.read_bytes() == content


def test_going_back_keeps_the_abandoned_line_through_a_restart(gm):
    history = played(gm)
    abandoned = gm.state
    gm.key("Ctrl+H", *[","] * 5)
    gm.push(history.bar.play_on)
    gm.key("G")
    other = gm.state
    assert (gm.controller.position, gm["a"].at, gm["a"].guarding) == (3, (14, 10), True)
    gm.key("Ctrl+H")
    gm.restart()
    assert gm.controls.card.isVisible()
    for wanted in (abandoned, other):
        gm.key("Ctrl+H")
        points = gm.page.history.moments.points
        assert len(points.ends) == 2
        gm.push_row(points, 0)
        gm.push_row(points, 1)
        assert gm.state != wanted
        gm.key("Ctrl+Shift+H")
        assert gm.state == wanted


def test_a_waiting_roll_outlasts_a_look_at_the_past(gm):
    gm.open(scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30), gm_dice="typed"))
    gm.page.game.order("casualties", units="b", amount="1d4")
    gm.key("Ctrl+H", ",", "Esc")
    gm.type("3")
    assert gm["b"].br == 7


def test_the_players_screen_holds_still_and_then_replays(gm):
    history = played(gm)
    gm.key("F5")
    gm.come_back()
    window, replay = gm.page.projector.window.projection, gm.page.projector.replay
    present, view = pixels(window), window.view
    gm.key("Ctrl+H", *[","] * 6, "+")
    assert pixels(window) == present
    gm.push(history.bar.replay)
    places = []
    while replay.running:
        assert window.shown.badge == "Replay" and replay.clock.isActive()
        places.append((history.game.shown.position, window.view.map.units["a"].unit.at[0]))
        replay.clock.timeout.emit()
    assert places == [(1, 10), (2, 14), (3, 14), (4, 14), (5, 14), (6, 14), (7, 18)]
    assert (window.view, window.shown.badge) == (view, "")
