"""A siege with a fighter, a wizard, a paladin and a dragon, played by mouse alone with real dice."""

from battlemap.rules.core.questions import Roll
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.play.total_picker import Totals
from tests.support import scenario, unit
from tests.ui.grid.test_heroes import button, call_out, chip, home
from tests.ui.players.support import watched


def company(name, side, x, y, creature, br, **keys):
    facing = "east" if side == "blue" else "west"
    return unit(name, side, x, y, creatures=[{"name": creature, "count": 400}], br=br, facing=facing, **keys)


def hero(name, calling, rides_with):
    return {"id": name, "player": f"{name}'s player", "class": calling, "level": 7, "unit": rides_with}


WALL = {
    "id": "wall",
    "template": "stone wall",
    "side": "blue",
    "at": [20, 7],
    "facing": "east",
    "sections": 8,
}
SIEGE = scenario(
    company("south", "blue", 18, 37, "Guard", 12, initiative=9),
    company("archers", "blue", 18, 8, "Scout", 12, types=["skirmisher"], initiative=8),
    company("watch", "blue", 18, 27, "Guard", 12, initiative=6),
    company("ladders", "red", 23, 37, "Orc", 12, ladders=True),
    company("horde", "red", 27, 21, "Orc", 12),
    company("guard", "red", 23, 32, "Orc", 14, commander={"name": "Urzog", "creature": "Gladiator"}),
    unit("dragon", "red", 44, 27, creatures=[{"name": "Young Red Dragon", "count": 1}], initiative=7),
    heroes=[
        hero("Brenna", "fighter", "south"),
        hero("Ilsa", "wizard", "archers"),
        hero("Aldric", "paladin", "watch"),
    ],
    machines=[WALL],
    map={"width": 56, "height": 48},
    sides=[{"id": "blue", "dice": "typed"}, {"id": "red", "dice": "typed"}],
)


def answer(gm, *answers):
    """Click each total that the dice came to, or the button with that label."""
    bar = gm.page.battle_layout.dice_bar
    for each in answers:
        if isinstance(gm.controller.waiting.question, Roll):
            call_out(gm, each)
        else:
            gm.push(next(option for option in bar.options if each in option.text()))
    assert not gm.controller.waiting, gm.controller.waiting.question.title


def test_the_evening_is_played_by_mouse_alone_and_undone(gm):
    screen = watched(gm, SIEGE)
    before, steps = gm.state, gm.controller.position

    # The fighter's 26 damage fells a quarter of the company at the ladder.
    gm.click(home(gm, "Brenna"))
    gm.click("ladders")
    gm.push_spot(gm.form.findChild(Totals), "26")
    answer(gm, 4)
    brenna = gm.state.heroes["Brenna"]
    assert (gm["ladders"].br, brenna.full_hp - brenna.hp) == (9, 4)
    assert "100 of the ladders" in screen.shown.news[0].text
    gm.push(gm.controls.bar.primary)

    # The wizard dashes along the wall, and is back with her archers in the same turn.
    gm.click(home(gm, "Ilsa"))
    chip(gm, "8d6 fire")
    gm.hover((27, 21))
    assert gm.canvas.tool.offer.remarks[0].text.endswith("and back")
    gm.click((27, 21))
    answer(gm, 28)
    ilsa = gm.state.heroes["Ilsa"]
    assert (gm["horde"].br, ilsa.unit, ilsa.slots[2]) == (8, "archers", 2)
    gm.push(gm.controls.bar.primary)

    # The dragon burns a third of the watch, and everyone can see its hit points.
    gm.drag("dragon", (23, 27))
    button(gm, ids.POWERS[0])
    gm.click((18, 27))
    answer(gm, 56)
    assert gm["watch"].br == 8
    gm.push(gm.controls.bar.primary)
    assert gm.map.view.units["dragon"].hp == screen.view.map.units["dragon"].hp == (178, 178)

    # The paladin calls out the warchief, and they fight for all ten rounds.
    gm.click(home(gm, "Aldric"))
    button(gm, ids.CHALLENGE)
    gm.click("guard")
    panel = gm.controls.strip
    for number in range(1, 10):
        for key in ("1", "1", "Strike"):
            gm.push_spot(panel.entry, key)
        gm.push(gm.controls.bar.primary)
        answer(gm, *([19, 6] if number % 2 else [2]), 3, 1)
        assert gm.state.interlude.round == number + 1
    aldric = gm.state.heroes["Aldric"]
    assert (gm.map.view.duel.figures.hp, aldric.full_hp - aldric.hp) == (112 - 99, 5 * (6 + 4))
    for key in ("1", "3", "Strike", "Back to the battle"):
        gm.push_spot(panel.entry, key)
    answer(gm, 2)
    assert (gm.state.leader_of(gm["guard"]), gm["guard"].routing) == (None, True)
    assert any("Aldric struck down Urzog" in line.text for line in screen.shown.news)

    while gm.controller.position > steps:
        gm.menu("Edit", "Undo")
    assert gm.state == before
