import json
import os
import sqlite3
import tomllib
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from battlemap.controller.systems import rule_system
from battlemap.files.armies import read_armies
from battlemap.files.examples import examples
from battlemap.files.library import keep, library, own_path
from battlemap.files.maps import read_map, read_token
from battlemap.files.opening import open_copy, open_to_play
from battlemap.files.scenarios import read_scenario, write_scenario
from battlemap.rules.core.errors import BadInput
from tests.files.picture_files import picture, universal_vtt
from tests.rules.locations.gm.test_preparing import two_places
from tests.rules.locations.support import Battle, ally, foe
from tests.support import Game, next_state, unit


def reopened(controller, path):
    write_scenario(path, controller.system.written(controller.state))
    return open_copy(path)[0].state


def comparable(state):
    """The same ground can be listed in another order, and the same line-up ranked from another number."""
    if hasattr(state, "places"):
        return rule_system("war").written(state), rule_system("war").report(state)
    if hasattr(state, "field"):
        squares = [state.field.row(y) for y in range(state.field.height)]
        return replace(state, field=None), squares, state.field.labels
    units = sorted(state.units.values(), key=lambda each: (each.at, each.side, each.rank))
    return replace(state, units={}), [replace(each, rank=0) for each in units]


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.id)
def test_an_example_is_the_same_battle_once_written(example, tmp_path):
    controller, _ = open_copy(example.path)
    assert comparable(reopened(controller, tmp_path / "Åsa 戦い.toml")) == comparable(controller.state)


def test_all_that_a_grid_can_be_given_is_written(tmp_path):
    riders = [{"name": "Knight", "count": 20}, {"name": "Warhorse", "count": 20, "mount": True}]
    game = Game(
        unit(
            "a",
            "blue",
            5,
            5,
            creatures=riders,
            stealth=4,
            notes='"Quoted"\nlines',
            player="Mia",
            current_br=9,
        ),
        unit("b", "red", 15, 5, commander=False, arrives=3, abilities="total-defense", stance="hold"),
        unit(
            "c",
            "red",
            25,
            5,
            commander={"name": "Vex", "abilities": "born-leader"},
            bound_to="b",
            hidden=True,
        ),
        machines=[{"id": "m", "template": "Ballista", "guard": "a", "current_hp": 7}],
        markers=[{"id": "pc", "unit": "a"}, {"id": "fog", "kind": "area", "at": [9, 30], "radius": 0}],
        objective={"kind": "take", "side": "red", "from": [0, 0], "to": [9, 9]},
        players={"Mia": "typed"},
        start=None,
    )
    game.do("a edit", dr=19)
    game.do("paint", along=[[5, 20], [40, 30]], width=6, look="woods", kind="impassable", height=-20)
    game.do("label", at=[0, 0], text="Corner", angle=-45)
    game.do("map", image=read_map(picture(tmp_path / "map.webp")).image, frame=[-10, 0, 900.5, 600])
    game.do("portrait", units=["a", "b"], picture=read_token(picture(tmp_path / "face.jpg")).image)
    (folder := tmp_path / "out").mkdir()
    assert comparable(reopened(game.controller, folder / "all.toml")) == comparable(game.state)
    assert sorted(path.suffix for path in folder.iterdir()) == [".png", ".toml", ".webp"]
    assert "abilities" not in tomllib.loads((folder / "all.toml").read_text())


def test_a_location_battle_carries_the_gms_own_entries_to_another_computer(tmp_path):
    keep("unit_types", [{"name": "Golems", "move": 10, "morale": 2}])
    game = two_places()
    game.do("define", event={"name": "Flood", "number": 4, "pcs": [{"when": "lost", "damage": "2d6"}]})
    game.do("define", twist=library("twists")[game.state.book.twist_faces[2]] | {"number": 9})
    game.do("edit", unit="ours", armour="none", advancements=["iron-grit"])
    game.do("deploy", units=[{"id": "g", "type": "golems", "side": "enemy", "at": "b", "arrives": 2}])
    game.do("map", image=read_map(picture(tmp_path / "map.png")).image)
    write_scenario(path := tmp_path / "out.toml", game.controller.system.written(game.state))
    own_path("unit_types").unlink()
    again = open_copy(path)[0].state
    assert [replace(each, rank=0) for each in again.reserves.values()] == [
        replace(game.state.reserves["g"], rank=0)
    ]
    assert comparable(replace(again, reserves={})) == comparable(replace(game.state, reserves={}))
    written = tomllib.loads(path.read_text())
    assert [each["name"] for each in written["unit_types"]] == ["Golems"]


def test_what_could_not_be_opened_again_is_not_written(tmp_path):
    game = Game(unit("a", "blue", 5, 5), unit("b", "red", 15, 5))
    written = game.controller.system.written(game.state)
    written["units"][0]["at"] = [14, 5]
    (path := tmp_path / "kept.toml").write_text("earlier")
    with pytest.raises(BadInput, match=r"kept.toml: is not written.*would overlap"):
        write_scenario(path, written)
    assert path.read_text() == "earlier"


def scenario_with(folder, image, size="width = 30, height = 25, "):
    (path := folder / "s.toml").write_text(f"mode = 'grid'\nMap = {{ {size}Image = '{image}' }}")
    return path


@pytest.mark.parametrize(
    "name", ["maps/ford.webp", r"maps\ford.webp", "./maps/../maps/ford.webp", "maps/f.uvtt"]
)
def test_a_scenario_names_a_picture_beside_or_below_it(tmp_path, name):
    (tmp_path / "maps").mkdir()
    picture(tmp_path / "maps/ford.webp")
    universal_vtt(tmp_path / "maps/f.uvtt")
    state = open_copy(scenario_with(tmp_path, name))[0].state
    assert (state.image.width, state.frame) == (300, (0, 0, 600, 500))
    field = open_copy(scenario_with(tmp_path, name, "width = 90, "))[0].state.field
    assert (field.width, field.height) == (90, 60)


@pytest.mark.parametrize(
    "name", ["../private.png", "{outside}", "link.png", "C:/private.png", "//host/a.png"]
)
def test_a_scenario_cannot_name_a_picture_elsewhere(tmp_path, name):
    outside, folder = picture(tmp_path / "private.png"), tmp_path / "shared"
    folder.mkdir()
    with suppress(OSError):
        (folder / "link.png").symlink_to(outside)
    if name == "link.png" and not (folder / name).exists():
        pytest.skip("this system does not let the user make a symbolic link")
    with pytest.raises(BadInput, match=r"map, image: .* scenario's own folder"):
        open_copy(scenario_with(folder, name.format(outside=outside)))


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.png", "no file"), ("s.toml", "not a PNG"), ("x" * 999, "no file")]
)
def test_a_picture_that_cannot_be_read_is_named(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        open_copy(scenario_with(tmp_path, name))


def test_a_picture_is_stored_once_and_outlives_its_file(tmp_path):
    source = picture(tmp_path / "map.png", (900, 600), compress_level=0)
    controller, file = open_to_play(scenario_with(tmp_path, "map.png"))
    image, size = controller.state.image, source.stat().st_size
    source.unlink()
    for keys in ({"frame": [0, 0, 50, 50]}, {"image": None}, {"image": image}, {"width": 70}):
        controller.give(controller.read({"do": "map", **keys}))
    file.close()
    with closing(sqlite3.connect(file.path)) as database:
        assert database.execute("SELECT length(body) FROM pictures").fetchall() == [(size,)]
    assert file.path.stat().st_size < 1.1 * size
    assert open_copy(file.path)[0].state.image == image


def test_a_pcs_picture_stays_when_a_units_is_changed(tmp_path):
    face = read_token(picture(tmp_path / "face.jpg")).image
    game = Battle(ally("a"), foe("b"), party=[{"name": "Ash", "picture": face}])
    game.do("portrait", units="a", picture=face)
    game.do("portrait", units="a")
    assert game.state.portraits == {game.state.party["ash"].portrait: face}


def test_an_army_joins_another_battle_with_its_own_abilities(tmp_path):
    own = library("abilities")["total-defense"] | {"name": "Shield wall"}
    home = Game(unit("a", "red", 5, 5, abilities="Shield wall"), unit("b", "blue", 15, 5), abilities=[own])
    write_scenario(path := tmp_path / "army.toml", home.controller.system.army(home.state, "red"))
    path.write_text(path.read_text().replace('"grid"', '"Grid"'))
    away = Game(unit("a", "blue", 30, 30), start=None)
    (army,) = read_armies(path, away.controller.system).values()
    away.do("deploy", **army)
    assert away.figures("a-2", "side abilities") == ("red", ["shield-wall"])
    with pytest.raises(BadInput, match='its mode is "grid"'):
        read_armies(path, two_places().controller.system)


def test_survivors_march_on_as_fresh_units():
    orcs = [{"name": "Orc", "count": 200}]
    game = Game(
        unit("hurt", "red", 5, 5, creatures=orcs, current_br=20, commander={"name": "Grum"}, morale="shaken"),
        unit("dead", "red", 15, 5, creatures=orcs, current_br=0),
        unit("gone", "red", 25, 5, br=9, current_br=0),
        unit("foe", "blue", 35, 5),
        machines=[{"id": "m", "template": "Ballista", "guard": "hurt"}],
    )
    after = next_state(game.controller, ["red"])
    assert {key: (u.card.groups[0].count, u.br, u.morale) for key, u in after.units.items()} == {
        "hurt": (110, 22, "normal"),
        "dead": (20, 4, "normal"),
    }
    assert (after.leader_of(after.units["hurt"]).name, after.units["hurt"].machine, after.turn.round) == (
        "Grum",
        "m",
        0,
    )


@pytest.mark.parametrize(("face", "left"), [(1, None), (2, (30, ())), (4, (70, ("iron-grit",)))])
def test_a_destroyed_unit_is_rebuilt_by_its_d4_and_the_rest_keep_what_they_earned(face, left):
    game = two_places()
    game.do("edit", unit="theirs", count=100, advancements=["iron-grit"], status="destroyed")
    game.do("start")
    game.do("finish", winner="party")
    controller = game.controller
    controller.give(controller.read({"do": "survivors"}), lambda _: (face,))
    controller.give(controller.read({"do": "advance", "units": "ours"}), lambda _: (1,))
    after = next_state(game.controller, ["party", "enemy"])
    assert (after.units["ours"].advancements, list(after.party)) == (("pathfinders",), ["ada"])
    theirs = after.units.get("theirs")
    assert (theirs and (theirs.count, theirs.advancements)) == left


STANCES = {"a": "hold", "b": {"kind": "go-to", "at": "keep"}, "c": {"kind": "go-for", "target": "x"}}


def with_stances():
    return Battle(*(ally(key, stance=stance) for key, stance in STANCES.items()), foe("x", at="camp"))


def test_a_location_units_stance_is_written_while_what_it_names_is_there(tmp_path):
    game = with_stances()
    again = reopened(game.controller, tmp_path / "all.toml")
    assert all(again.units[key].stance == game.state.units[key].stance is not None for key in STANCES)
    game.do("destroy", units="x", save=False)
    game.do("remove-location", at="keep")
    again = reopened(game.controller, tmp_path / "fewer.toml")
    assert [key for key, each in again.units.items() if each.stance] == ["a"]


def test_a_location_unit_takes_to_another_battle_only_a_stance_that_names_nothing():
    game = with_stances()
    system, state = game.controller.system, game.state
    army = system.set_up(system.army(state, "party"), library)
    for units in (army.units, next_state(game.controller, ["party", "enemy"]).units):
        assert {key: each.stance.kind for key, each in units.items() if each.stance} == {"a": "hold"}


@pytest.mark.parametrize("name", ["//host/a.png", r"\\host\share\a.png", "C:a.png", "/a.png", "../a.png"])
def test_a_picture_from_outside_is_refused_by_its_name_alone(tmp_path, monkeypatch, name):
    (path := tmp_path / "a.json").write_text(json.dumps({"mode": "grid", "map": {"image": name}}))
    asked = []
    for each in ("stat", "lstat", "readlink"):
        real = getattr(os, each)
        monkeypatch.setattr(
            os, each, lambda at, *a, real=real, **k: asked.append(str(at)) or real(at, *a, **k)
        )
    with pytest.raises(BadInput, match="should be in the scenario's own folder"):
        read_scenario(path)
    assert not [each for each in asked if "a.png" in each or "host" in each]
