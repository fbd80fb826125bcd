"""What follows from the party's table: in a new battle, in one under way, and in a war."""

import json
from dataclasses import replace

import pytest

from battlemap import api
from battlemap.cli import main
from battlemap.controller.controller import Controller
from battlemap.controller.systems import rule_system
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.rules.armies.party.among_locations import LocationSeating
from battlemap.rules.armies.party.on_the_grid import GridSeating
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.armies.party.seat import ALONE, Seat
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.sides import Roller
from battlemap.rules.grid.heroes.classes import proposal
from battlemap.rules.grid.model.geometry import squares_apart
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.war.fighting.drawing_up import drawn_up
from battlemap.rules.war.fighting.line_up import line_up_at
from battlemap.rules.war.party import WarSeating

OURS, THEIRS = "1500 spearmen, 500 archers, 200 cavalry", "2000 orcs"
FOUR = "Ana: Ilsa, wizard 7\nBen: paladin 7\nCy: fighter 7 (the app rolls)\nDi: cultist 7"
SEATINGS = {"grid": GridSeating, "locations": LocationSeating, "war": WarSeating}


def typed(lines="", mode="grid", field="plain", ours=OURS):
    if mode != "war":
        wish = Wish(FieldKind(field), 1, (ours, THEIRS), players=tuple(read_party(lines, library)))
        return generated(mode, wish, library)
    armies = [("blue", ours), ("red", THEIRS)]
    return {
        "mode": "war",
        "places": [{"id": "ford", "mode": field if field == "locations" else "grid"}],
        "armies": [
            {"id": f"{side} host", "side": side, "at": "ford", "troops": line} for side, line in armies
        ],
    }


def set_up(scenario):
    return rule_system(scenario["mode"]).set_up(scenario, library)


class Table:
    def __init__(self, scenario):
        self.controller, self.kind = (
            Controller(new_battle(scenario, seed=1), library),
            SEATINGS[scenario["mode"]],
        )

    @property
    def now(self):
        return self.kind(self.controller.state, library)

    def apply(self, seats):
        orders = self.now.orders(seats, next(iter(self.now.sides)))
        self.controller.give(self.controller.read({"do": "together", "orders": orders}))

    def rows(self):
        return {seat.name or seat.player: seat for seat in self.now.seats()}

    def change(self, **changes):
        self.apply([replace(seat, **changes.get(name, {})) for name, seat in self.rows().items()])

    def players(self):
        return {key: each.player for key, each in self.now.companies.items() if each.player}


@pytest.mark.parametrize("field", ["plain", "town"])
def test_each_hero_leads_a_company_where_their_class_is_of_use(field):
    battle = set_up(typed(FOUR, field=field))
    led = {hero.name: battle.units[hero.unit] for hero in battle.heroes.values() if battle.leads(hero)}
    assert {name: unit.player for name, unit in led.items()} == {
        "Ilsa": "Ana",
        "Ben": "Ben",
        "Cy": "Cy",
        "Di": "Di",
    }
    assert "skirmisher" in led["Ilsa"].card.types
    assert "cavalry" in led["Ben"].card.types
    assert battle.players == {"ana": "typed", "ben": "typed", "cy": "app", "di": "typed"}
    assert "fireball" in battle.heroes["ilsa"].spells
    assert "turn-undead" in battle.heroes["di"].features
    if field == "town":
        assert GridTable(battle).walls_under(led["Ilsa"].at)
        assert min(squares_apart(led["Cy"].at, m.at) for m in battle.machines.values() if m.gate) <= 10
    else:
        assert led["Cy"].at[0] > led["Ilsa"].at[0]
        assert led["Cy"].at[0] == max(unit.at[0] for unit in battle.units.values() if unit.side == "blue")


@pytest.mark.parametrize("mode", ["grid", "locations"])
@pytest.mark.parametrize("ours", ["100 spearmen", ""])
def test_with_too_few_units_the_rest_ride_along_or_stand_alone(mode, ours):
    battle = set_up(typed(FOUR + "\nEd\nFi", mode, ours=ours))
    assert len(battle.characters) == 4
    assert {bool(hero.unit) for hero in battle.characters.values()} == {bool(ours)}


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_the_command_seats_the_party_and_the_autopilot_plays_it(mode, tmp_path):
    out = tmp_path / "small.json"
    armies = ["--army", "100 spearmen, 50 archers", "--army", "60 orcs", "--mode", mode]
    assert main(["new", str(out), *armies, "--player", "Ana: Magic User 3", "--player", "Ada"]) == 0
    scenario = json.loads(out.read_text())
    assert scenario["players"] == {"Ana": "typed"}
    assert scenario["audience"] == {"sides": [scenario["units"][0]["side"]]}
    assert sorted(unit["player"] for unit in scenario["units"] if "player" in unit) == ["Ada", "Ana"]
    assert main(["play", str(out), "--auto"]) == 0
    assert api.open_battle(out).forecast(1)


@pytest.mark.parametrize("mode", SEATINGS)
def test_the_table_is_one_step_and_reads_back_as_it_was_given(mode):
    table = Table(typed(mode=mode))
    before = table.controller.state
    table.apply(read_party(FOUR + "\nEd", library))
    rows = table.rows()
    assert [(s.player, s.name, s.character_class, s.level, s.dice) for s in rows.values()] == [
        (s.player, s.name, s.character_class, s.level, s.dice) for s in read_party(FOUR + "\nEd", library)
    ]
    assert table.players() == {seat.company: seat.player for seat in rows.values()}
    assert "archers" in rows["Ilsa"].company
    assert "cavalry" in rows["Ben"].company
    assert table.now.orders(list(rows.values()), next(iter(table.now.sides))) == []
    again = SEATINGS[mode](set_up(table.controller.scenario()), library)
    assert again.seats() == list(rows.values())
    table.controller.undo()
    assert table.controller.state == before


@pytest.mark.parametrize("mode", SEATINGS)
def test_companies_are_swapped_shared_and_given_up(mode):
    table = Table(typed(mode=mode))
    table.apply(read_party(FOUR, library))
    ilsa, ben, cy, _ = (seat.company for seat in table.rows().values())
    table.change(Ilsa={"company": ben}, Ben={"company": ilsa}, Di={"company": cy}, Cy={"player": "Cyrus"})
    assert table.players() == {ben: "Ana", ilsa: "Ben", cy: "Cyrus"}
    assert [seat.company for seat in table.rows().values()] == [ben, ilsa, cy, cy]
    assert table.rows()["Cy"].dice is Roller.APP
    rows = table.rows()
    table.apply([replace(rows["Ilsa"], company=ALONE), rows["Cy"], Seat("Ana", company=ben)])
    assert table.players() == {ben: "Ana", cy: "Cyrus"}
    assert {name: seat.company for name, seat in table.rows().items()} == {"Ilsa": ben, "Cy": cy}


@pytest.mark.parametrize("mode", SEATINGS)
@pytest.mark.parametrize("rides_with_ben", [False, True])
def test_a_hero_who_is_away_from_their_company_keeps_one_row(mode, rides_with_ben):
    table = Table(typed(mode=mode))
    table.apply(read_party(FOUR, library))
    before, side = table.now.seats(), next(iter(table.now.sides))
    ilsa, ben = (seat.company for seat in before[:2])
    away = table.now.editing("ilsa", table.now.moving(ben if rides_with_ben else ALONE, leads=False))
    for order in (away, table.now.handing(ilsa, "Ana")):
        table.controller.give(table.controller.read(order))
    assert table.now.seats() == before
    assert table.now.orders(before, side) == []
    table.change(Ilsa={"player": "Anna"})
    assert (table.players()[ilsa], len(table.now.seats())) == ("Anna", 4)
    table.change(Ilsa={"company": ALONE})
    assert (ilsa in table.players(), table.rows()["Ilsa"].company) == (False, ALONE)


def test_a_hero_who_leaves_is_shown_with_the_company_that_they_led():
    table = Table(typed("Ana: Ilsa, wizard 7"))
    spare = next(key for key, each in table.now.companies.items() if not each.player)
    table.apply([*table.now.seats(), Seat("Ana", company=spare)])
    before = table.now.seats()
    table.controller.give(table.controller.read({"do": "place", "unit": "ilsa", "to": [1, 1]}))
    assert (table.controller.state.heroes["ilsa"].unit, table.now.seats()) == (None, before)


@pytest.mark.parametrize("mode", SEATINGS)
def test_a_new_level_or_class_keeps_what_was_typed_over(mode):
    table = Table(typed(mode=mode))
    spells = [*set(proposal("wizard", 4, library)["spells"]) - {"Shatter"}, "Bless"]
    table.apply([Seat("Ana", "Ilsa", "Wizard", 4, sheet={"hp": 99, "spells": spells})])
    table.change(Ilsa={"level": 5})
    ilsa = table.now.party["ilsa"]
    assert (ilsa.full_hp, ilsa.full_slots, ilsa.spell_dc) == (99, (4, 3, 2), 15)
    assert {"bless", "fireball", "shatter"} & {*ilsa.spells} == {"bless", "fireball"}
    table.change(Ilsa={"character_class": "Fighter"})
    ilsa = table.now.party["ilsa"]
    assert (ilsa.full_hp, ilsa.full_slots, ilsa.spells) == (99, (), ("bless",))
    assert ilsa.features == ("second-wind", "action-surge")


def test_a_champion_is_handed_to_the_player_whose_row_names_them():
    table = Table(
        typed() | {"heroes": [{"id": "Ash", "class": "fighter", "side": "blue", "at": [1, 1], "hp": 77}]}
    )
    table.apply(read_party("Bo: Ash, fighter 3", library))
    (ash,) = table.controller.state.heroes.values()
    assert (ash.player, ash.level, ash.full_hp) == ("Bo", 3, 77)


def test_a_hidden_enemy_has_no_bearing_on_where_the_party_stands():
    def companies(y):
        scenario = typed()
        spy = {"id": "spy", "side": "red", "br": 5, "at": [3, y], "hidden": True, "force": True}
        table = Table(scenario | {"units": [*scenario["units"], spy]})
        table.apply(read_party(FOUR, library))
        return table.players()

    assert companies(3) == companies(40)


@pytest.mark.parametrize("fought", ["grid", "locations"])
def test_a_wars_battles_inherit_the_party(fought):
    table = Table(typed(mode="war", field=fought))
    table.apply(read_party(FOUR, library))
    table.change(Ben={"company": ALONE})
    war = table.controller.state
    battle = drawn_up(war, line_up_at(war, war.places["ford"], ()), 1, library)
    inside = {seat.name: seat for seat in SEATINGS[fought](battle, library).seats()}
    assert inside.pop("Ben").dice is Roller.TYPED
    assert inside == {name: seat for name, seat in table.rows().items() if name != "Ben"}


@pytest.mark.parametrize("mode", ["grid", "war"])
def test_a_unit_that_is_handed_to_a_player_is_in_no_brigade(mode):
    table = Table(typed(mode=mode, ours="4000 spearmen, 800 archers"))
    table.apply(read_party("Ana: wizard 7\nEd", library))
    state = table.controller.state
    if mode == "war":
        state = drawn_up(state, line_up_at(state, state.places["ford"], ()), 1, library)
    ours = [unit for unit in state.units.values() if unit.side == "blue"]
    assert sorted(unit.player for unit in ours if not unit.brigade) == ["Ana", "Ed"]


def test_a_hero_rides_along_rather_than_lead_the_artillery():
    state = set_up(typed("Ana: fighter 5\nBen: paladin 5", ours="300 militia, 100 archers, ballista"))
    assert [state.units[hero.unit].machine for hero in state.heroes.values()] == [None, None]
