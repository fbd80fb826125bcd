"""Each kind of field has a location map of its own, which its seed varies."""

from itertools import combinations

import networkx as nx
import pytest

from battlemap.files.library import library
from battlemap.rules.armies.fields.location_maps import map_for
from battlemap.rules.armies.location_battle import homelands, new_battle
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.locations.scenario.reading import LocationEntry


def test_no_two_kinds_share_a_map():
    assert len({map_for(kind, 1, library)["name"] for kind in FieldKind}) == len(FieldKind)


def test_every_variant_is_of_a_location_that_its_map_has():
    for key, variants in library("region_variants").items():
        places = {each["id"]: each for each in library("regions")[key]["locations"]}
        for place in variants.keys() - {"name"}:
            assert all(LocationEntry(**places[place] | each).name for each in variants[place])


@pytest.mark.parametrize("kind", FieldKind)
def test_the_seed_changes_the_names_but_no_id(kind):
    maps = [new_battle(Wish(kind, seed, ("2 militia",)), library)["locations"] for seed in range(6)]
    assert len({tuple(each.get("name") for each in places) for places in maps}) > 3
    assert len({tuple(each["id"] for each in places) for places in maps}) == 1


@pytest.mark.parametrize(
    ("kind", "walls"), [(FieldKind.TOWN, {"walls", "gate"}), (FieldKind.FORT, {"ramparts", "gatehouse"})]
)
def test_most_of_a_small_garrison_starts_on_the_walls(kind, walls):
    units = new_battle(Wish(kind, 1, ("5 infantry", "9 militia")), library)["units"]
    assert [each["side"] for each in units if each["at"] in walls] == ["party"] * 4


@pytest.mark.parametrize("kind", FieldKind)
def test_the_armies_start_apart_on_fair_ground_and_within_two_routes(kind):
    for seed in range(20):
        region = map_for(kind, seed, library)
        places = {each["id"]: each for each in region["locations"]}
        ours, theirs = homelands(region)
        ways = nx.Graph(each["between"] for each in region["routes"] if each.get("terrain") != "impassable")
        assert nx.is_connected(ways)
        assert 1 <= min(nx.shortest_path_length(ways, a, b) for a in ours for b in theirs) <= 2
        assert all(places[key].get("terrain") != "very-difficult" for key in ours + theirs)
        assert {key for key in places if places[key].get("icon") in ("wall", "gate", "castle")} <= set(ours)
        for (x, y), (other_x, other_y) in combinations((each["position"] for each in places.values()), 2):
            assert abs(x - other_x) > 500 or abs(y - other_y) > 380
