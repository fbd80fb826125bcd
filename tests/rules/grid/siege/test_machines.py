"""Manning, firing at and wrecking war machines, and the GM's orders for them."""

import pytest

from battlemap.files.library import shipped
from battlemap.rules.core.errors import BadInput
from tests.rules.grid.support import ARCHERS, FAR, STOUT, aim, battery, engine, having, machine, told, wall
from tests.support import Game, duel, patch, unit


def beside(gun=None, a=None, b=None):
    """The unmanned gun touches `a`."""
    return duel(a, FAR | (b or {}), machines=[engine(at=[24, 20]) | (gun or {})])


def test_manning_takes_the_action_and_sets_the_pace():
    game = beside({"speed": 80})
    assert machine(game, "gun", "speed conditions") == (0, ["unmanned"])
    game.do("a man", machine="gun")
    assert machine(game, "gun", "guard at facing side speed") == ("a", [20, 20], "south", "blue", 80)
    game.refuses("already took an action", "a fire", target="b")
    game.refuses("with 80 ft left", "a move", to=[15, 20])
    game.do("a move", to=[17, 20])
    game.do("a face", to="west")
    assert machine(game, "gun", "at facing conditions") == ([17, 20], "west", ["manned"])


def test_manning_needs_touch_space_and_free_hands():
    beside({"at": [25, 20]}).refuses("must touch it", "a man", machine="gun")
    beside({"current_hp": 0}).refuses("destroyed", "a man", machine="gun")
    crowd = {"creatures": [{"name": "Guard", "count": 380}]}
    beside({"space": 21}, crowd).refuses("has 20 to spare", "a man", machine="gun")
    game = beside({"space": 20}, crowd)
    game.do("a man", machine="gun")
    assert game["a"]["space"] == 400
    battery(machines=[engine("spare", at=[24, 20])]).refuses("already mans gun", "a man", machine="spare")
    battery(machines=[engine("theirs", guard="b")]).refuses("already manned", "a man", machine="theirs")


def test_any_side_may_capture_one_and_it_blocks_nobody():
    game = beside({"side": "red"})
    game.do("a move", to=[24, 20])
    assert told(game.do("a man", machine="gun"), "a captured gun")
    assert machine(game, "gun", "side") == ("blue",)


def test_abandoning_is_free_and_leaves_it_where_it_stands():
    game = battery()
    game.do("a move", to=[18, 20])
    game.do("a abandon")
    game.do("a move", to=[10, 20])
    game.do("a guard")
    assert machine(game, "gun", "at guard") == ([18, 20], None)
    assert game["a"]["speed"] == 300
    game.refuses("mans no machine", "a abandon")


@pytest.mark.parametrize(("verb", "keys"), [("rout", {}), ("casualties", {"amount": 10}), ("remove", {})])
def test_a_guard_that_routs_or_is_lost_abandons_it(verb, keys):
    game = battery()
    game.do(verb, units="a", **keys)
    assert machine(game, "gun", "at guard hp") == ([20, 20], None, 30)


def test_in_combat_it_cannot_move_turns_freely_and_fires_only_at_what_touches_it():
    game = battery(None, None, None, unit("c", "red", 25, 20))
    assert machine(game, "gun", "speed conditions") == (0, ["manned", "in-combat"])
    game.refuses("cannot move gun while in combat", "a move", to=[19, 20])
    game.do("a face", to="north")
    game.do("a face", to="south")
    game.refuses("only at what touches it", "a fire", target="b")
    assert aim(game, "a fire", "c") == "+5 against DR 12"


@pytest.mark.parametrize(
    ("dice", "faces", "left"),
    [("1d8", (10, 7), 17), ("1d8", (9,), 24), ("1d8", (20, 10), 16), ("1d4", (20, 10), 19)],
    ids=["hit", "miss", "critical: the dice's most", "critical: 5 at least"],
)
def test_firing_at_a_unit(dice, faces, left):
    game = battery({"casualties": dice})
    game.do("a fire", *faces, target="b")
    assert game["b"]["br"] == left


def test_firing_ignores_unit_types_flanks_and_spears():
    for facing in ("north", "south"):
        spears = {"at": [20, 25], "types": "spear", "facing": facing}
        game = battery(None, {"types": ["cavalry", "skirmisher"]}, spears)
        assert aim(game, "a fire") == "+5 against DR 14"
        game.do("a fire", 15, 2, target="b")
        assert (game["a"]["br"], game["b"]["br"]) == (10, 22)


def test_firing_keeps_ambush_and_the_units_abilities_but_not_a_skirmishers():
    crew = having("worg-cavalry", "specialized-skirmishers", types=["cavalry", "skirmisher"])
    game = battery(None, crew, having("born-warriors"))
    game.do("a edit", ambushing=True)
    assert aim(game, "a fire") == "+5 against DR 14"
    game.do("a fire", 15, 2, 3, 9, target="b")
    assert game.figures("b", "br status") == (24 - 2 - 3 - 1, "routing")


def test_range_is_from_its_squares_and_gains_nothing_from_height():
    hill = [patch(18, 18, 22, 22, height=100)]
    assert aim(battery({"range": 200}, terrain=hill), "a fire") == "+5 against DR 14"
    battery({"range": 180}, terrain=hill).refuses("200 ft away", "a fire", target="b")


@pytest.mark.parametrize(
    ("ac", "faces", "left"),
    [(15, (10, 2, 3), 25), (15, (9,), 30), (2, (1,), 30), (40, (20, 1, 2, 3, 4), 20)],
    ids=["on AC", "under AC", "natural 1", "natural 20"],
)
def test_firing_at_a_machine(ac, faces, left):
    game = battery(machines=[engine("mark", guard="b", ac=ac)])
    game.do("a fire", *faces, target="mark")
    assert machine(game, "mark", "hp") == (left,)
    assert (game["a"]["br"], game["b"]["br"]) == (10, 24)


def test_a_destroyed_machine_releases_its_guard():
    game = battery(machines=[engine("mark", guard="b", hp=5)])
    game.do("a fire", 15, 6, 6, target="mark")
    assert machine(game, "mark", "hp guard conditions") == (0, None, ["destroyed"])
    assert game.figures("b", "speed machine") == (300, None)
    game.end(2)
    game.refuses("already destroyed", "a fire", target="mark")


@pytest.mark.parametrize("kind", ["engine", "machine", "hybrid"])
@pytest.mark.parametrize("target", ["b", "giants", "machine", "large", "engine", "hybrid", "wall"])
def test_each_kind_against_each_target(kind, target):
    marks = [engine(each, kind=each, at=[30, 20]) for each in ("machine", "engine", "hybrid")]
    marks += [engine("large", kind="machine", large=True, at=[30, 20]), wall(at=[10, 30])]
    giants = unit("giants", "red", 30, 30, creatures=[{"name": "Titan", "cr": 5, "size": "huge", "count": 3}])
    game = battery({"kind": kind}, None, None, giants, machines=marks)
    if kind == "machine" and target in ("engine", "hybrid", "wall"):
        game.refuses("too light", "a fire", target=target)
    else:
        clumsy = kind == "engine" and target in ("b", "machine")
        assert aim(game, "a fire", target).endswith("disadvantage") == clumsy


def test_a_units_attack_on_a_manned_machine_goes_to_its_guard():
    game = duel(None, STOUT, machines=[engine(guard="b")])
    game.do("a attack", 15, 3, target="gun")
    assert (game["b"]["br"], machine(game, "gun", "hp")) == (21, (30,))


@pytest.mark.parametrize("side", [{}, {"side": "red"}, {"side": "blue"}])
def test_a_unit_may_wreck_an_unmanned_machine_that_it_touches(side):
    game = beside(side, ARCHERS | {"siege_damage": "2d6"})
    assert aim(game, target="gun") == "+2 against AC 15"
    game.do("a attack", 13, 4, 5, target="gun")
    assert machine(game, "gun", "hp") == (21,)


def test_a_unit_cannot_harm_one_from_afar_nor_a_friends():
    beside({"at": [25, 20]}).refuses("melee range", "a attack", target="gun")
    beside({"at": [25, 20]}, ARCHERS).refuses("only flaming missiles", "a attack", target="gun")
    game = battery(None, None, None, unit("c", "blue", 25, 20), machines=[engine("ours", guard="c")])
    game.refuses("not an enemy", "a fire", target="ours")


@pytest.mark.parametrize("verb", ["a fire", "a attack"])
def test_a_reserves_machine_is_off_the_field_with_it(verb):
    game = battery(None, ARCHERS, {"reserve": True}, machines=[engine("late", guard="b")])
    assert game.refuses("not on the field", verb, target="late", force=True).final


def test_a_flying_unit_that_mans_one_is_grounded():
    game = battery({"speed": 40}, {"flying": True}, terrain=[patch(0, 0, 19, 39, "difficult")])
    game.do("a move", to=[19, 20])
    assert game["a"]["movement_left"] == 0


def test_the_ten_ready_made_ones():
    names = "ballista catapult trebuchet ram siege-tower mantlet oil-cauldron palisade stone-wall gate"
    assert list(shipped("machines")) == names.split()


@pytest.mark.parametrize("name", shipped("machines"))
def test_a_ready_made_one_can_be_manned_and_does_its_job(name):
    ready = shipped("machines")[name]
    game = Game(
        unit("a", "blue", 20, 20, facing="south", creatures=[{"name": "Guard", "count": 300}]),
        unit("b", "red", 40, 20, initiative=-5),
        machines=[
            {"id": "it", "template": name, "guard": "a", "at": [20, 22], "facing": "south"},
            wall("keep", at=[20, 24 if ready["kind"] == "wall" else 23], hp=500),
        ],
    )
    assert machine(game, "it", "name hp guard") == (ready["name"], ready["hp"], "a")
    assert game["a"]["speed"] == ready.get("speed", 300)
    if "range" not in ready:
        game.refuses("cannot attack", "a fire", target="b")
    else:
        target, mark = ("b", "DR 12") if ready["kind"] == "machine" else ("keep", "AC 15")
        assert aim(game, "a fire", target) == f"+{3 + ready['bonus']} against {mark}"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"id": "x", "template": "balista", "at": [9, 9]}, "no ready-made.*ballista"),
        (engine(), 'needs "guard", or "at"'),
        (engine(at=[0, 0]), "off the map"),
        (engine("a", at=[9, 9]), "earlier entry has that id"),
        (engine(guard="nobody"), "nobody"),
        (engine(at=[9, 9], gate=True), "can be a gate"),
        (engine(at=[9, 9], range=None), "range: is missing"),
        (engine(at=[9, 9], current_hp=31), "more than its 30"),
        (engine(at=[9, 9], abilities="horde"), "a unit's ability"),
        (wall(side=None), 'needs "at" and "side"'),
        (wall(side="blue"), "the enemy's"),
    ],
)
def test_a_bad_machine_is_refused(entry, message):
    with pytest.raises(BadInput, match=message):
        duel(machines=[entry])


def test_the_gm_adds_edits_damages_and_removes_one():
    game = duel(None, FAR)
    start = game.state
    game.do("add-machine", machine={"id": "gun", "template": "ballista", "guard": "a"})
    assert game.figures("a", "speed abilities") == (120, ["quick-load"])
    game.do("damage", 3, 4, machines="gun", amount="2d6")
    assert told(game.do("edit-machine", machine="gun", hp=60, speed=200), "Speed: 120 to 200")
    assert machine(game, "gun", "hp full_hp guard speed") == (53, 60, "a", 200)
    game.do("edit-machine", machine="gun", at=[9, 9])
    assert machine(game, "gun", "at guard") == ([9, 9], None)
    game.do("remove", units="gun")
    assert game.report["machines"] == {}
    for _ in range(5):
        game.controller.undo()
    assert game.state == start


def test_units_machines_and_markers_never_share_an_id():
    game = battery(markers=[{"id": "hero", "at": [9, 9]}])
    for name in ("Gun", "A", "hero"):
        with pytest.raises(BadInput, match="already"):
            game.do("add-machine", machine=engine(name, at=[9, 9]))
        with pytest.raises(BadInput, match="already"):
            game.do("reinforce", unit=unit(name, "red", 9, 9))
