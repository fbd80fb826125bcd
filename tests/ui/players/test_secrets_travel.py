"""A secret stays one in the next battle, in a war and its battles, and in a scenario that is written back."""

import random
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest

from battlemap.cli import main
from battlemap.controller.bulletin import past_bulletin
from battlemap.controller.controller import Controller
from battlemap.controller.storybook import Storybook
from battlemap.drawing.war.scene import WarScene
from battlemap.files.library import library
from battlemap.files.opening import new_battle, next_battle, open_copy
from battlemap.files.scenarios import write_scenario
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience
from battlemap.tactics.war.opening import last_battle_at, open_battle
from tests.rules.locations import support as locations
from tests.rules.war.support import army, war
from tests.support import order, scenario, unit
from tests.ui.players.support import exported
from tests.ui.players.test_secrets import dice, screen

PC = {"name": "Ash", "player": "Ana"}


def opened(keys):
    return Controller(new_battle(keys, seed=1), library)


def do(controller, text, /, **keys):
    controller.give(controller.read(order(text, **keys)), dice(0))
    return controller


def known(chronicle):
    """All that the players' screen, story, report, film, cards and losses are made of, battles within too."""
    frames, at, view = [], chronicle.first_frame(), chronicle.players_view()
    while at is not None:
        frames.append((past_bulletin(Storybook(chronicle), at), chronicle.told(at)))
        at = chronicle.next_frame(at)
    inner = [(held.title, steps and known(steps), end) for held, steps, end in chronicle.inner_battles()]
    return view, frames, chronicle.presenter.ledger(view), chronicle.presenter.sheets(view), inner


def seen(controller):
    return known(controller.chronicle(players=True))


def assert_alike(one, other):
    assert "SECRET" in repr(other.state)
    assert "SECRET" not in repr(theirs := seen(other))
    assert seen(one) == theirs


def written_and_read(controller, folder):
    write_scenario(folder / "written.toml", controller.scenario())
    return do(open_copy(folder / "written.toml", seed=1)[0], "start")


def saved_and_opened(controller, folder):
    controller.store.save_copy(folder / "saved.battle")
    return open_copy(folder / "saved.battle")[0]


def next_one(controller, mode):
    return do(Controller(next_battle(controller, mode, "Next", controller.state.sides), library), "start")


def audience(seed, side):
    return {"audience": {"sides": [side], "enemy_figures": seed % 2 == 1}}


def grid(seed, secret):
    rng, troops = random.Random(seed), {"creatures": [{"name": "Guard", "count": 200}]}
    units = [unit("a", "blue", 10, 10, player="Ana", **troops), unit("b", "red", 10, 30, **troops)]
    more = {}
    if secret:
        for key, side, x, keys in (
            ("SECRET-riders", "blue", 30, {"arrives": rng.randint(3, 9), "player": "SECRET-Ben"}),
            ("SECRET-late", "red", 40, {"reserve": True}),
            ("SECRET-lurking", "red", 50, {"hidden": True, "initiative": -9}),
        ):
            heads = [{"name": "Orc", "count": rng.randint(50, 300)}]
            units.insert(rng.randint(0, len(units)), unit(key, side, x, 20, creatures=heads, **keys))
        more = {
            "heroes": [{"id": "SECRET-ranger", "side": "blue", "at": [1, 1], "reserve": True}],
            "markers": [{"id": "SECRET-spy", "at": [5, 5], "secret": True}],
        }
    return scenario(*units, sides=[{"id": "blue"}, {"id": "red"}], **audience(seed, "blue"), **more)


def among_locations(seed, secret):
    rng, units = random.Random(seed), [locations.ally("a", count=200), locations.foe("b", count=200)]
    for make, key in ((locations.ally, "SECRET-riders"), (locations.foe, "SECRET-late")) * secret:
        units.append(make(key, at=rng.choice(locations.PLACES), arrives=rng.randint(3, 9)))
    party = [PC, *[{"name": "SECRET-spy", "player": "SECRET-Di", "secret": True}] * secret]
    return locations.scenario(*units, party=party, **audience(seed, "party"))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("battle", [grid, among_locations])
def test_a_battles_secrets_outlast_saving_writing_back_the_next_battle_and_a_war(battle, seed, tmp_path):
    twins = [do(opened(battle(seed, secret)), "start") for secret in (False, True)]
    assert_alike(*twins)
    for onward in (
        lambda each: saved_and_opened(each, tmp_path),
        lambda each: written_and_read(each, tmp_path),
        lambda each: next_one(each, each.system.mode),
        lambda each: next_one(each, "war"),
        lambda each: written_and_read(next_one(each, "war"), tmp_path),
    ):
        plain, secret = map(onward, twins)
        assert_alike(plain, secret)
        assert secret.audience == twins[1].audience != Audience()


@pytest.mark.parametrize(
    ("battle", "announce"),
    [
        (grid, order("arrange", pieces="SECRET-riders")),
        (among_locations, order("reserve", units="SECRET-riders")),
    ],
)
def test_a_reserve_that_the_gm_announces_is_known_from_then_on(battle, announce, tmp_path):
    def is_known(controller):
        return "SECRET-riders" in repr(controller.presenter.ledger(seen(controller)[0]))

    controller = do(opened(battle(1, True)), "start")
    due = controller.state.everyone["SECRET-riders"].arrives
    controller.give(controller.read(announce | {"announced": True}))
    assert is_known(controller) and "SECRET-late" not in repr(seen(controller))
    assert controller.state.everyone["SECRET-riders"].arrives == due
    assert is_known(saved_and_opened(controller, tmp_path)) and is_known(
        written_and_read(controller, tmp_path)
    )
    assert is_known(next_one(controller, controller.system.mode)) and is_known(next_one(controller, "war"))
    controller.undo()
    assert not is_known(controller)
    controller.redo()
    do(controller, "arrive", units="SECRET-riders")
    controller.give(controller.read(announce | ({"reserve": True} if battle is grid else {})))
    assert not is_known(controller)


def test_the_next_battle_veils_an_event_that_the_last_one_revealed():
    event = {"name": "Fire", "scene": "A blaze.", "pcs": [{"when": "lost", "note": "SECRET"}]}
    first = do(do(opened(among_locations(1, False) | {"events": [event]}), "start"), "event", name="Fire")
    first.toggle_revealed(seen(first)[0].spotlight.key)
    assert "SECRET" in repr(seen(first))
    assert "SECRET" not in repr(seen(do(next_one(first, "locations"), "event", name="Fire")))


def campaign(seed, secret, field="grid", **keys):
    """The crown meets the horde at the ford, and a host is on its way to the moor, or beyond."""
    rng = random.Random(seed)
    armies = [
        army(
            "watch",
            "crown",
            "ford",
            heroes=[PC, *[{"name": "SECRET-spy", "marker": True, "secret": True}] * secret],
        ),
        army("van", "horde", "ford", "300 orcs"),
        army("host", "horde", "camp", "500 orcs", to="ford" if secret else "moor"),
    ]
    if secret:
        troops = f"{rng.randint(100, 300)} goblins"
        armies += [army("SECRET-wolves", "SECRET-clans", "home", troops, secret=True)]
    plan = war(*armies, sides=[{"id": "crown"}, {"id": "horde"}], **audience(seed, "crown"))
    plan["places"][1] |= {"mode": field}
    return do(opened(plan | ({"alliances": [["horde", "SECRET-clans"]]} if secret else {}) | keys), "start")


@pytest.mark.parametrize("seed", range(2))
def test_a_war_keeps_secret_armies_their_conquests_and_where_the_enemy_is_bound(qapp, seed, tmp_path):
    twins = [campaign(seed, secret) for secret in (False, True)]
    assert twins[1].state.places["home"].holder == "SECRET-clans"
    assert_alike(*(written_and_read(each, tmp_path) for each in twins))
    for each in twins:
        do(do(each, "remove-army", army="van"), "march", army="watch", to="home")
        if each is twins[1]:
            do(each, "edit", army="SECRET-wolves", at="wood")
        do(each, "advance")
    assert twins[1].state.places["home"].holder == "crown" and not twins[1].state.armies["host"].at
    assert_alike(*twins)
    assert len({exported(each.chronicle(players=True), "report", "md") for each in twins}) == 1


def test_only_their_own_armies_show_which_way_they_march(qapp, monkeypatch):
    def pixels(theirs, start, goal):
        plan = war(
            army("a", "horde", start, to=goal),
            sides=[{"id": "crown"}, {"id": "horde"}],
            audience={"sides": theirs},
        )
        plan["places"] = [
            {"id": key, "holder": "horde", "position": [x, 0]} for key, x in (("moor", 0), ("camp", 1500))
        ]
        plan["roads"] = [{"between": ["moor", "camp"], "days": 2}]
        return screen(SimpleNamespace(controller=do(do(opened(plan), "start"), "advance")))

    enemys = pixels("crown", "moor", "camp")
    assert enemys == pixels("crown", "camp", "moor")
    assert pixels("horde", "moor", "camp") != pixels("horde", "camp", "moor")
    monkeypatch.setattr(WarScene, "paint_ways", lambda *_: None)
    assert enemys == pixels("crown", "moor", "camp")


@pytest.mark.parametrize("field", ["grid", "locations"])
def test_an_army_that_is_called_in_secret_is_unseen_in_the_war_and_in_its_battle(field, tmp_path):
    plain, secret = campaign(1, False, field), campaign(1, True, field)
    do(secret, "raise", army="SECRET-wolves", heroes=[{"name": "SECRET-chief"}])
    do(plain, "fight", at="ford")
    do(secret, "fight", at="ford", reserves=["SECRET-wolves"])
    assert_alike(plain, secret)
    assert_alike(*(written_and_read(each, tmp_path) for each in (plain, secret)))
    inner = [do(open_battle(each, last_battle_at(each.state, "ford")), "start") for each in (plain, secret)]
    assert "SECRET" in repr(inner[1].state) and "SECRET" not in repr(seen(inner[1]))
    assert "SECRET" not in repr(seen(written_and_read(inner[1], tmp_path)))
    assert len({tuple(side.count for side in seen(each)[0].standings) for each in inner}) == 1
    do(secret, "result", at="ford", winner="horde")
    assert "SECRET" not in repr(seen(secret))
    secret.undo()
    do(inner[1], "arrive", units=[key for key in inner[1].state.everyone if key.endswith("goblins")])
    do(secret, "result", at="ford", winner="horde")
    assert "SECRET-wolves" in seen(secret)[0].pieces


@pytest.mark.parametrize("field", ["grid", "locations"])
@pytest.mark.parametrize("announced", [False, True])
def test_their_own_army_is_seen_to_come_only_if_it_is_announced(field, announced):
    controller = campaign(1, False, field)
    do(controller, "add-army", army=army("help", "crown", "home", heroes=[{"name": "Marshal"}]))
    do(controller, "fight", at="ford", reserves=["help"], announced=announced)
    assert seen(controller)[0].map.units["help"].at == ("ford" if announced else "home")
    inner = repr(seen(do(open_battle(controller, last_battle_at(controller.state, "ford")), "start")))
    assert ("help-spearmen" in inner, "Marshal" in inner) == (announced, announced)


@pytest.mark.parametrize("field", ["grid", "locations"])
def test_a_change_of_audience_in_mid_war_bears_on_the_battles_already_fought(qapp, field, tmp_path):
    def fought(first):
        controller = campaign(1, False, field, audience=first)
        inner = open_battle(do(controller, "fight", at="ford"), last_battle_at(controller.state, "ford"))
        if field == "grid":
            do(inner, "reinforce", unit=unit("SECRET", "crown", 2, 2, hidden=True))
        do(inner, "start")
        return do(controller, "result", at="ford", winner="crown"), inner

    (always, _), (changed, inner) = (
        fought({"sides": "horde", "enemy_figures": False}),
        fought({"sides": "crown"}),
    )
    assert seen(always) != seen(changed)
    changed.store.save_copy(tmp_path / "war.battle")
    flags = ["--view", "players", "--side", "horde", "--no-enemy-figures"]
    assert main(["export", str(tmp_path / "war.battle"), str(tmp_path / "war.md"), *flags]) == 0
    assert "SECRET" not in (tmp_path / "war.md").read_text("utf-8")
    inner.set_audience(Audience(("horde",), enemy_figures=False))
    assert seen(always) == seen(changed) == seen(saved_and_opened(changed, tmp_path))
    assert seen(inner) == seen(changed)[-1][0][1] and "watch-spearmen" in seen(inner)[0].veiled


def test_players_with_no_side_in_a_location_battle_are_not_taken_for_its_party(tmp_path):
    controller = campaign(0, False, "locations")
    do(controller, "add-side", side={"id": "elves"})
    controller.set_audience(replace(controller.audience, sides=("elves",)))
    inner = open_battle(do(controller, "fight", at="ford"), last_battle_at(controller.state, "ford"))
    for each in (inner, written_and_read(inner, tmp_path)):
        assert seen(each)[0].veiled == {"watch-spearmen", "van-orcs"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"audience": {"sides": ["elves"]}}, 'audience, sides: there is no side "elves"'),
        ({"every_battle": {"grid": {"audience": {}}}}, "one for the whole war"),
    ],
)
def test_an_audience_that_could_not_hold_is_refused(keys, message):
    with pytest.raises(BadInput, match=message):
        opened(war(army("a", "crown", "ford"), **keys))


def test_a_called_army_leaves_behind_the_machine_that_would_stand_alone_on_the_field():
    controller = campaign(1, True)
    engines = [{"id": f"SECRET-engine-{n}", "template": "catapult"} for n in range(3)]
    do(controller, "raise", army="SECRET-wolves", troops="60 orcs", machines=engines)
    do(controller, "fight", at="ford", reserves=["SECRET-wolves"], force=True)
    inner = do(open_battle(controller, last_battle_at(controller.state, "ford")), "start")
    assert 0 < len(inner.state.machines) < 3 and not seen(inner)[0].map.machines
    do(controller, "result", at="ford", winner="horde")
    assert len(controller.state.armies["SECRET-wolves"].machines) == 3


def test_their_own_surprise_army_takes_a_place_unseen():
    plain, secret = campaign(1, False), campaign(1, False)
    do(secret, "add-army", army=army("SECRET-help", "crown", "wood", surprise=True))
    assert secret.state.places["wood"].holder == "crown"
    assert seen(plain)[0].map.places == seen(secret)[0].map.places


def test_an_objective_is_not_seen_to_be_met_by_an_unrevealed_event():
    event = {
        "name": "Fire",
        "scene": "A blaze.",
        "units": [{"when": "won", "does": "destroy-no-save", "to": "enemy-here"}],
    }
    aim = {"kind": "destroy", "side": "party", "unit": "b", "points": 2}
    controller = opened(among_locations(1, False) | {"events": [event], "objectives": [aim]})
    do(
        do(do(controller, "start"), "event", name="Fire", at=controller.state.units["b"].at),
        "outcome",
        won=True,
    )
    assert controller.state.plot.objectives[0].met
    view = seen(controller)[0]
    assert not view.map.goals[0].objective.met
    controller.toggle_revealed(view.spotlight.key)
    assert seen(controller)[0].map.goals[0].objective.met


@pytest.mark.parametrize("days", [1, 2])
def test_a_war_that_is_written_back_leaves_a_marching_army_on_its_road(days, tmp_path):
    plan = war(
        army("host", "crown", "moor", to="camp"),
        army("SECRET-wolves", "horde", "camp", secret=True),
        sides=[{"id": "crown"}, {"id": "horde"}],
        audience={"sides": "crown"},
    )
    plan["places"] = [{"id": "moor", "position": [0, 0]}, {"id": "camp", "position": [1500, 0]}]
    plan["roads"] = [{"between": ["moor", "camp"], "days": 3}]
    first = do(opened(plan), "start")
    for _ in range(days):
        do(first, "advance")
    again = written_and_read(first, tmp_path)
    assert again.state.armies["host"] == first.state.armies["host"]
    assert again.state.armies["host"].along == Fraction(days, 3)
    assert "SECRET" not in repr(seen(again))


def test_an_army_cannot_be_on_a_road_that_is_not_there():
    with pytest.raises(BadInput, match="towards: no road leads from"):
        opened(war(army("a", "crown", "home", towards="home", along="1/2")))


@pytest.mark.parametrize("in_play", [False, True])
def test_undoing_the_order_that_hid_a_new_unit_does_not_show_it(in_play):
    controller = opened(grid(1, False))
    if in_play:
        do(controller, "start")
    do(controller, "reinforce", unit=unit("SECRET", "red", 50, 20, initiative=-9))
    do(controller, "edit", unit="SECRET", hidden=True)
    do(controller, f"{controller.state.turn.active} end" if in_play else "start")
    for _ in range(2):
        controller.undo()
        assert "SECRET" in controller.state.units and "SECRET" not in repr(seen(controller))


@pytest.mark.parametrize("harm", [order("destroy", units="a"), order("peril", name="attrition", pcs=["vex"])])
def test_what_befalls_a_secret_pc_is_not_told(harm):
    party = [PC, {"id": "vex", "name": "SECRET-Vex", "unit": "a", "secret": True}]
    units = locations.ally("a"), locations.ally("c"), locations.foe("b")
    controller = do(opened(locations.scenario(*units, party=party)), "start")
    controller.give(controller.read(harm), dice(0))
    assert "SECRET" in repr(list(controller.log())[-2:])
    assert "SECRET" not in repr(seen(controller))


@pytest.mark.parametrize("others_at", ["moor", "wood"])
def test_a_beaten_army_takes_the_road_that_it_would_if_there_were_no_secret_army(others_at):
    def beaten(*lurkers):
        armies = (
            army("watch", "crown", "ford"),
            army("van", "horde", "ford"),
            army("rear", "horde", others_at),
        )
        plan = war(*armies, *lurkers, sides=[{"id": "crown"}, {"id": "horde"}], audience={"sides": "crown"})
        plan["roads"][0]["days"] = 4
        return do(do(opened(plan), "start"), "tell", at="ford", winner="horde")

    plain, secret = beaten(), beaten(army("SECRET-wolves", "horde", "home", secret=True))
    assert secret.state.armies["watch"].way == ("home",)
    assert_alike(plain, secret)


@pytest.mark.parametrize("stated", [{}, {"units": {"watch-spearmen": {"dead": [10]}}}])
def test_a_newcomer_who_stayed_hidden_in_a_wars_battle_stays_secret_whatever_losses_are_stated(stated):
    controller = do(campaign(1, False), "fight", at="ford")
    inner = open_battle(controller, last_battle_at(controller.state, "ford"))
    orcs = [{"name": "Orc", "count": 100}]
    do(inner, "reinforce", unit=unit("SECRET", "horde", 2, 2, hidden=True, creatures=orcs, stealth=30))
    do(inner, "start")
    do(controller, "result", at="ford", winner="horde", **stated)
    reserves = controller.state.armies["horde-reserves"]
    assert (reserves.name, reserves.secret, reserves.count()) == ("Reserves of Horde from Ford", True, 100)
    assert "SECRET" not in repr(seen(controller))
