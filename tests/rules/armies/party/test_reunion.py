"""After a battle, each of the party is at the head of a company again."""

import pytest

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import next_battle
from battlemap.installed_modes import find_mode
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.war.party import WarSeating
from tests.rules.armies.party.test_seating import SEATINGS, Table, typed

PARTY = "Ana: wizard 7\nBen: paladin 7\nCy: fighter 7"


def give(controller, do, **keys):
    controller.give(controller.read({"do": do, **keys}))


def seated(mode, field="plain"):
    table = Table(typed(mode=mode, field=field))
    table.apply(read_party(PARTY, library))
    return table, {name: seat.company for name, seat in table.rows().items()}


def test_in_the_next_battle_scattered_heroes_lead_their_own_companies():
    table, had = seated("grid")
    for hero in ("ana", "cy"):
        give(table.controller, "edit-hero", hero=hero, unit=had["Ben"], leads=False)
    for name, company in had.items():
        give(table.controller, "edit", unit=company, player=name)
    battle = Controller(next_battle(table.controller, "grid", "Next", ["blue"]), library).state
    assert {seat.name: seat.company for seat in SEATINGS["grid"](battle, library).seats()} == had
    assert all(map(battle.leads, battle.heroes.values()))


def test_in_a_war_a_hero_whose_company_fell_takes_over_another_that_suits_them():
    table, had = seated("war")
    war = table.controller
    war.begin()
    give(war, "fight", at="ford")
    battle = find_mode("war").battle_at(war, "ford")
    battle.begin(lambda roll: battle.dice.roll(roll))
    give(battle, "edit-hero", hero="cy", unit=had["Ben"], leads=False)
    give(battle, "edit", unit=had["Cy"], player="Cy")
    give(battle, "edit", unit=had["Ana"], status="destroyed")
    battle.answer("down")
    give(war, "result", at="ford", winner="blue")
    seats = WarSeating(war.state, library).seats()
    assert [seat.name for seat in seats] == ["Ana", "Ben", "Cy"]
    assert [seat.company for seat in seats[1:]] == [had["Ben"], had["Cy"]]
    assert "archers" in seats[0].company and seats[0].company != had["Ana"]
    led = {(t.id, t.player, t.leader) for t in war.state.armies["blue host"].units if t.player}
    assert led == {(seat.company, seat.player, seat.hero) for seat in seats}


@pytest.mark.parametrize("left", [1, 2])
def test_with_no_free_unit_they_ride_along_evenly_and_have_no_other_rows(left):
    table, had = seated("war")
    table.controller.begin()
    give(table.controller, "fight", at="ford")
    units = table.controller.state.armies["blue host"].units
    spared = [had["Ben"], had["Cy"]][:left]
    losses = {t.id: {"recovering": [each.fit for each in t.heads]} for t in units if t.id not in spared}
    give(table.controller, "result", at="ford", winner="blue", units=losses)
    seats = table.now.seats()
    assert [seat.name for seat in seats] == ["Ana", "Ben", "Cy"]
    assert {seat.company for seat in seats} == set(spared)
    assert table.players() == dict(zip(spared, ["Ben", "Cy"], strict=False))
