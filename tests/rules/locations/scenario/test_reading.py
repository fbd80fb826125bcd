"""Reading a location scenario: bad input, warnings, limits and the first layout."""

import itertools
import random
import sys
from dataclasses import replace
from math import dist

import networkx as nx
import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.locations.model.layout import lay_out
from tests.rules.locations.support import HERO, Battle, ally, foe, two
from tests.support import saved_and_read


def event(**keys):
    return {"events": [{"name": "Own"} | keys]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"routes": [{"between": ["front", "moon"]}]}, 'routes #1: there is no location "moon"'),
        ({"routes": [{"between": ["front", "Front"]}]}, "routes #1: it leads from front to itself"),
        ({"routes": [{"between": ["front", "rear"]}, {"between": ["rear", "front"]}]}, "joined twice"),
        ({"routes": [{"between": ["front"]}]}, "routes #1, between: needs at least 2"),
        ({"locations": [{"id": "a b"}, {"id": "A-B"}]}, "an earlier location has that id"),
        ({"locations": [{"id": "a", "terrain": "muddy"}]}, "not 'muddy'"),
        ({"units": [ally("a", "cavalery")]}, 'no unit type "cavalery". Did you mean "cavalry"?'),
        ({"units": [ally("a", at="frnt")]}, 'units #1 ("a"): there is no location "frnt"'),
        ({"units": [ally("a", side="blue")]}, 'there is no side "blue"'),
        ({"units": [ally("a"), ally("A")]}, "an earlier unit has that id"),
        ({"units": [ally("a", footing=2)]}, 'units #1 ("a"), footing'),
        ({"units": [ally("a", armor=8)]}, 'unknown key "armor". Did you mean "armour"?'),
        ({"units": [ally("a", advancements=["luck"])]}, "advancements #1"),
        ({"engagements": [["a", "far"]]}, "engagements #1: far: at Camp, not with a"),
        ({"engagements": [["a", "a"]]}, "not an enemy"),
        ({"engagements": [["a", "ghost"]]}, 'there is no unit "ghost"'),
        ({"party": [HERO, HERO]}, 'party #2 ("Ash"): there is already a PC'),
        ({"party": [HERO | {"unit": "far"}]}, "only with a unit of the party's"),
        ({"sides": [{"id": "blue"}]}, 'sides are "party" and "enemy"'),
        ({"play": []}, "play: needs at least 1"),
        ({"play": "units", "phase": "spotlight"}, "there is no spotlight phase"),
        ({"queue": [21]}, "queue #1: there is no event 21"),
        ({"struck": ["medik"]}, 'Did you mean "medic"?'),
        ({"house_rules": {"turn_limit": 0}}, "house_rules, turn_limit"),
        ({"unit_types": [{"name": "X", "like": "tank"}]}, 'no built-in unit type "tank"'),
        ({"unit_types": [{"name": "X", "move": 7}]}, "morale: is missing"),
        ({"events": [{"name": "X", "number": 1}, {"name": "Y", "number": 1}]}, "that name or number"),
        (event(units=[{"when": "won", "does": "break"}]), '"break" needs "to"'),
        (event(pcs=[{"when": "won"}]), "it does nothing"),
        (event(pcs=[{"drain": 1}]), '"drain" and "of" go together'),
        (event(pcs=[{"note": "x", "level": "plus"}]), '"level" needs "damage"'),
        (event(pcs=[{"roll": "d6", "rows": [{"up_to": 5, "note": "x"}]}]), "as far as their highest total"),
        ({"locations": [{"id": n} for n in range(501)]}, "locations: has 501 entries; the most is 500"),
        ({"units": [ally(str(n)) for n in range(5001)]}, "the most is 5,000"),
        ({"party": [{"name": n} for n in range(13)]}, "the most is 12"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(BadInput) as caught:
        Battle(ally("a"), foe("far", at="camp"), **keys)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"routes": [{"between": ["keep", "rear"]}]}, "The map is in 4 pieces"),
        ({"house_rules": {"attrition": True}}, "meant to replace the Spotlight"),
        ({"units": []}, "in play with no units"),
    ],
)
def test_warnings(keys, warning):
    game = Battle(ally("a"), **keys)
    (found,) = game.controller.system.warnings(game.state)
    assert warning in found


def test_names_are_spelt_loosely():
    unit = {
        "ID": "a",
        "Side": "The Party",
        "type": "Heavy Infantry",
        "at": "FRONT",
        "advancements": "Iron Grit",
    }
    assert Battle(unit).figures("a", "side type at armour") == ("party", "heavy-infantry", "front", 7)


def test_a_battle_at_the_limits_takes_an_order_and_no_more_units():
    game = Battle(
        *((foe if n % 2 else ally)(f"u{n}", "archers", str(n // 10)) for n in range(5000)),
        locations=[{"id": n, "position": [n % 25 * 600, n // 25 * 450]} for n in range(500)],
        routes=[{"between": [n, (n + step) % 500]} for n in range(500) for step in (1, 2, 3, 25)],
        phase="ranged",
    )
    assert "No ambush came: A battle can have at most 5,000 units" in game.do("u0 shoot", two(2), target="u1")
    assert game.controller.view.up == "enemy"
    with pytest.raises(BadInput, match="at most 5,000 units"):
        game.do("reinforce", unit=ally("extra", at="0"))


def named(graph):
    return nx.relabel_nodes(graph, str)


def overlapping(positions):
    pairs = itertools.combinations(positions.values(), 2)
    return [(a, b) for a, b in pairs if abs(a[0] - b[0]) < 600 and abs(a[1] - b[1]) < 450]


@pytest.mark.parametrize(
    ("shape", "size"),
    [
        *itertools.product([nx.path_graph, nx.empty_graph, nx.complete_graph], [1, 2, 3, 7]),
        (nx.star_graph, 49),
        (nx.cycle_graph, 500),
    ],
)
def test_the_first_layout_has_no_overlaps_and_needs_no_scipy(shape, size, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    graph = named(shape(size))
    positions = lay_out(graph, {})
    assert (positions.keys(), overlapping(positions)) == (set(graph), [])
    assert size == 500 or lay_out(named(shape(size)), {}) == positions


@pytest.mark.parametrize(("size", "given"), [(2, 1), (12, 5), (500, 1), (500, 250)])
def test_given_positions_stay_and_the_rest_keep_clear_of_them(size, given):
    rng, graph = random.Random(size), named(nx.gnm_random_graph(size, size, seed=1))
    spots = rng.sample(list(itertools.product(range(30_000, 0, -700), range(-30_000, 0, 500))), given)
    fixed = dict(zip(graph, spots, strict=False))
    positions = lay_out(graph, fixed)
    assert (positions.keys(), overlapping(positions)) == (set(graph), [])
    assert positions.items() >= fixed.items()
    assert max(abs(each) for position in positions.values() for each in position) <= 30_000
    assert lay_out(graph, fixed) == positions


def test_a_loose_location_goes_beside_its_neighbour_however_far_out_that_is():
    positions = lay_out(named(nx.path_graph(3)), {"0": (-9000, 12_000)})
    assert max(dist(positions["0"], positions["1"]), dist(positions["1"], positions["2"])) < 1000


def test_a_small_map_is_laid_out_with_short_routes():
    graph = named(nx.cycle_graph(8))
    positions = lay_out(graph, {})
    assert max(dist(positions[one], positions[other]) for one, other in graph.edges) <= dist(
        (0, 0), (600, 450)
    )


@pytest.mark.parametrize("face", [-1, 0, 5])
def test_a_stored_roll_for_survivors_is_a_face_of_its_d4(face):
    game = Battle(ally("a"))
    with pytest.raises(BadInput, match="do not agree"):
        game.controller.system.check(
            replace(game.state, units={"a": replace(game.state.units["a"], survivors=face)})
        )


def test_a_scenario_keeps_a_timed_modifier():
    battle = Battle(ally("a"), foe("b"))
    battle.do("modify", units="a", name="Mud", test="move", amount=-1, turns=2)
    assert saved_and_read(battle).units["a"].effects == battle.state.units["a"].effects != ()
