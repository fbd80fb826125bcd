"""The river crossing, from the welcome screen to the survivors, by mouse and keys alone."""

from math import dist

from PySide6.QtGui import QImage


def take_turn(gm):
    """What a GM in a hurry would do, going by what the map marks."""
    marks = gm.map.marks
    unit = marks.planner.active
    if gm.controller.waiting:
        # One of the example's beats, which this GM has no time for.
        gm.key("N")
        return
    if marks.proposal:
        gm.key("Space")
    elif unit and not unit.routing:
        fighting = [each for each in gm.state.units.values() if each.fighting and each.side != unit.side]
        marked = [*marks.planner.targets, *marks.planner.charges]
        if target := next((each for each in marked if gm[each].fighting), None):
            gm.click(target)
        elif squares := [square for square in marks.planner.reach.squares() if square[1] < 52]:
            goal = min((each.at for each in fighting), key=lambda at: dist(at, unit.at))
            if (goal[0] < 39) != (unit.at[0] < 39) and not 26 <= unit.at[1] <= 39:
                goal = (unit.at[0], 32)
            gm.drag(unit.id, min(squares, key=lambda square: dist(square, goal)))
    if not gm.controller.view.over:
        gm.key("Space")


def test_the_river_crossing_is_played_to_its_end(gm, tmp_path):
    gm.pick_example("river-crossing")
    assert [sum(unit.side == side for unit in gm.state.units.values()) for side in gm.state.sides] == [12, 12]
    gm.key("R", "Shift+R", "G", "Space", "D", "Space")
    while gm.state.turn.round < 3:
        take_turn(gm)

    half_way, steps = gm.state, gm.controller.position
    gm.key("Ctrl+Z")
    a_step_back = gm.state
    gm.key("Ctrl+Shift+Z")
    gm.restart()
    assert (gm.state, gm.controller.position) == (half_way, steps)
    gm.key("Ctrl+Z")
    assert gm.state == a_step_back != half_way
    gm.key("Ctrl+Y")

    for _ in range(1500):
        if gm.controller.view.over:
            break
        take_turn(gm)
    winner = gm.state.sides[gm.controller.view.winner]
    victory_panel = gm.controls.victory_panel
    assert victory_panel.isVisible()
    assert victory_panel.title == f"Victory to {winner.name}"
    assert len(victory_panel.table.rows) == 26
    verbs = {gm.controller.step(step).order["do"] for step in range(1, gm.controller.position + 1)}
    assert verbs == {"start", "move", "face", "attack", "beats-due", "charge", "guard", "disengage", "end"}

    gm.export("Ctrl+E", tmp_path / "ford.png")
    assert QImage(str(tmp_path / "ford.png")).width() == 2000
    gm.key("Ctrl+W")
    assert [card.recent.progress for card in gm.window.welcome.recent] == [f"Won by {winner.name}"]


def test_the_skirmish_is_played_by_keyboard_alone(gm):
    gm.key("Tab", "Return")
    assert gm.state.name == "Skirmish at Miller's Field"
    for _ in range(300):
        if gm.controller.view.over:
            break
        planner = gm.map.marks.planner
        if planner.targets or planner.charges:
            gm.key("A", "Return")
        elif planner.active and planner.active.fighting and planner.active.facing == "east":
            gm.key("Shift+Right", "Return", "Esc")
        if not gm.controller.view.over:
            gm.key("Space")
    assert gm.controls.victory_panel.title.startswith("Victory to")
