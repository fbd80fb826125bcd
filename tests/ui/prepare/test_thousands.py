"""A battle of thousands, in Prepare and in play."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of
from battlemap.rules.armies.wish import Feel
from battlemap.rules.core.directives import Tactic
from tests.support import scenario, unit
from tests.ui.location_gm import heading


def banner(gm, side, name):
    found = next(
        b for b in gm.canvas.battle_scene.banners if (b.brigade.side.id, b.brigade.name) == (side, name)
    )
    return found.body(gm.canvas.zoom).center()


def test_a_siege_of_thousands_takes_one_key_between_players(gm, qtbot):
    gm.key("Ctrl+N")
    gm.push(gm.form.feel.buttons[Feel.AS_THE_NUMBERS_FALL])
    gm.form.party.entry.setText("Ada\nBen\nCy\nDi")
    gm.fill(field="Fort", first="3000 men-at-arms, 1000 elf archers", second="10000 orcs, 12 trolls, ram")
    gate = gm.state.machines["gate"].at
    for name, down in (("Centre", 0), ("Left wing", 15), ("Right wing", -15)):
        gm.drag(banner(gm, "red", name), (gate[0] + 1, gate[1] + down))
    assert [each.order for each in gm.page.game.view.brigades if each.order] == [Tactic.ATTACK] * 3
    assert len(gm.controls.progress.list.rows) <= 11 < len(gm.state.units)
    played = []
    while gm.state.turn.round == 1:
        if player := gm[gm.state.turn.active].player:
            played.append(player)
            gm.key("Space")
        else:
            gm.key("Ctrl+Space")
            qtbot.waitUntil(lambda: gm.page.autopilot.driver is None, timeout=30_000)
    assert sorted(played) == ["Ada", "Ben", "Cy", "Di"]
    assert "hit" in gm.log or "missed" in gm.log


def test_the_moves_of_brigades_are_shown_together(gm, qtbot):
    host = [unit(f"o{n}", "red", 5, 4 + 6 * n, initiative=5, facing="east", brigade="Van") for n in range(6)]
    gm.open(scenario(*host, unit("pc", "blue", 55, 20, player="Ada")))
    shown = []
    gm.page.game.changed.connect(lambda cues: shown.append({cue.unit for cue in cues if cue.kind == "move"}))
    gm.key("Ctrl+Space")
    qtbot.waitUntil(lambda: gm.page.autopilot.driver is None)
    assert shown == [{f"o{n}" for n in range(6)}] and gm.state.turn.active == "pc"


def test_an_army_typed_in_the_bestiary_is_drawn_up_along_a_drag_and_undone_in_one(gm):
    gm.key("Ctrl+N")
    gm.fill()
    gm.type("2000 orcs, 400 archers")
    gm.drag((10, 30), (40, 30))
    units = list(gm.state.units.values())
    assert [u.at[1] for u in units] == [30] * 5 + [36] and [u.br for u in units] == [14] * 5 + [8]
    assert gm.canvas.battle_scene.tokens[units[0].id].look.heads == 400
    gm.key("Ctrl+Z")
    assert not gm.state.units and not gm.state.measures


def test_splitting_and_a_brigades_orders_from_the_menus(gm):
    gm.open(
        scenario(
            unit("a", "red", 20, 20, creatures=[{"name": "Orc", "count": 100}], initiative=5),
            unit("b", "blue", 50, 20),
        )
    )
    gm.menu("Unit", "Split…")
    gm.fill(count=40)
    assert [gm[key].br for key in ("a", "a-2")] == [12, 8]
    gm.menu("Unit", "Brigade…")
    gm.fill(name="Van")
    gm.drag(banner(gm, "red", "Van"), centre_of((5, 20)) + QPointF(1, 1))
    assert gm["a"].brigade.directive.kind is Tactic.FALL_BACK
    gm.menu("Unit", "Hold")
    assert gm["a"].brigade.directive.kind is Tactic.HOLD


def test_an_army_for_a_location_battle(gm):
    gm.key("Ctrl+N")
    gm.fill(mode="Location battle · LFG", field="Coast")
    gm.menu("Prepare", "Add an army…")
    gm.fill(line="2 archers, 800 orcs")
    gm.click(heading(gm, "dunes"))
    assert (
        sorted((u.type, u.at) for u in gm.state.units.values())
        == [("archers", "dunes")] * 2 + [("heavy-infantry", "dunes")] * 2
    )
