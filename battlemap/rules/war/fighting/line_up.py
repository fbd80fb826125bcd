"""Who fights at a place: the armies of two camps, their reserves, and those who are left out."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from battlemap.rules.armies.force import Force, together
from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.armies.muster import Arm, arm_of
from battlemap.rules.armies.outcome import share_lost, winner_of
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.locations.model.state import ENEMY, MOST_PCS, PARTY
from battlemap.rules.war.events import Absence
from battlemap.rules.war.marching import bound_for
from battlemap.rules.war.state import Army, Fought, LineUp, Place, War, Why


def opponents(war: War, place: Place) -> list[Army]:
    """List the armies of the first two camps at a place. Any third meets the winner afterwards."""
    if (battle := war.unfinished(place.id)) and battle.line_up:
        return [war.armies[army.id] for army in battle.line_up.armies]
    present = [side for side in war.sides if side in war.sides_at.get(place.id, ())]
    if len(camps := list(dict.fromkeys(map(war.camp_of, present)))) < 2:
        raise Refusal(f"No enemies face each other at {place.name}", final=True)
    return [army for side in (*camps[0], *camps[1]) for army in war.armies_at(place.id) if army.side == side]


def within_a_day(war: War, place: Place) -> list[Army]:
    """List the armies that could come to a place's battle as reserves, if it has not begun."""
    sides = war.with_allies(army.side for army in opponents(war, place))
    if war.unfinished(place.id):
        return []
    free = (a for a in war.armies.values() if a.side in sides and a.on_field and a.at not in war.meetings)
    return [army for army in free if (way := bound_for(war, army, place.id)) and way[1] <= 1]


def _in_units_that_fit(troop: Troop, namer: Namer, names: UnitNamer) -> list[Troop]:
    """Divide a troop into the fewest equal parts that each fit in one unit of the grid."""
    count, parts = 1, []
    while sum(each.creature.size.space * ceil(each.fit / count) for each in troop.heads) > MOST_SPACE:
        if count >= max(each.fit for each in troop.heads):
            break
        count += 1
    for left in range(count, 1, -1):
        part = troop.detached(
            tuple(Heads(each.creature, each.fit // left, each.mount) for each in troop.heads)
        )
        parts.append(
            replace(part, id=namer.id_for(troop.id), name=names.another(troop.name, troop.what_it_is))
        )
        troop = replace(troop, heads=tuple(replace(e, fit=e.fit - e.fit // left) for e in troop.heads))
    return [troop, *parts]


def line_up_at(war: War, place: Place, reserves: Sequence[Army]) -> LineUp:
    """Gather the armies for a battle at a place, or return those of the one that is being fought there."""
    if (battle := war.unfinished(place.id)) and battle.line_up:
        return battle.line_up
    armies = [*opponents(war, place), *reserves]
    if place.mode is Fought.GRID:
        names = UnitNamer(each.name for each in together(war.armies.values()).members)
        namer = Namer(each.id for each in together(war.armies.values()).members)
        units = (
            [part for troop in army.units for part in _in_units_that_fit(troop, namer, names)]
            for army in armies
        )
        armies = [replace(army, units=tuple(own)) for army, own in zip(armies, units, strict=True)]
    present = [side for side in war.sides if any(army.side == side for army in armies)]
    camps = dict.fromkeys(tuple(side for side in present if side in war.camp_of(each)) for each in present)

    def party(camp: tuple[str, ...]) -> tuple[int, int]:
        """Rank a camp's claim to be the party: by its PCs, and then by having any hero."""
        heroes = [h for army in armies if army.side in camp for h in army.heroes if h.fate is Fate.WELL]
        return sum(bool(hero.player) for hero in heroes), bool(heroes)

    spirits = {troop.id: war.spirit_of(troop.id) for army in armies for troop in army.units}
    first, second = sorted(camps, key=party, reverse=True)
    return LineUp(place, tuple(armies), (first, second), filled(spirits))


def with_crews(force: Force) -> Force:
    """Give each machine its own crew or else the last foot that has room, and leave the rest unmanned."""
    free, guards = {troop.id: troop for troop in reversed(force.units)}, {}
    for machine in sorted(force.machines, key=lambda each: not each.guard):
        roomy = [key for key, troop in free.items() if troop.space() + machine.space <= MOST_SPACE]
        foot = (key for key in roomy if arm_of(free[key]) is Arm.FOOT)
        guards[machine.id] = machine.guard if machine.guard in roomy else next(foot, None)
        free.pop(guards[machine.id] or "", None)
    return replace(force, machines=tuple(replace(each, guard=guards[each.id]) for each in force.machines))


def absent_from(line_up: LineUp) -> dict[str, Absence]:
    """Say why each living member who is not on the field is not, by id."""
    absent, among_locations, party = dict[str, Absence](), line_up.place.mode is Fought.LOCATIONS, 0
    # A camp that has nothing else at the place fights with its remnants.
    here = (army for army in line_up.armies if army.at == line_up.place.id)
    strong = {army.side for army in here if not all(troop.is_remnant for troop in army.units)}
    manned = {side for camp in line_up.camps if strong.intersection(camp) for side in camp}
    for army in line_up.armies:
        if army.side in manned or army.at != line_up.place.id:
            absent |= {t.id: Absence.REMNANT for t in army.units if t.groups and t.is_remnant}
        if not among_locations:
            if army.at != line_up.place.id:
                # One with no crew would stand on the field from the start, and give the army away.
                units = tuple(troop for troop in army.units if troop.groups and troop.id not in absent)
                coming = Force(units=units, machines=army.machines)
                machines = with_crews(coming.without_loose_ends()).machines
                absent |= {each.id: Absence.NO_CREW for each in machines if not each.guard}
            continue
        absent |= {machine.id: Absence.MACHINE for machine in army.machines}
        for hero in (each for each in army.heroes if each.fate is not Fate.DEAD):
            if army.side not in line_up.camps[0]:
                absent[hero.id] = Absence.OTHER_PARTY
            elif (party := party + 1) > MOST_PCS:
                absent[hero.id] = Absence.PARTY_FULL
    return absent


def side_in_the_war(line_up: LineUp, side: str) -> str:
    """Return the war's name for a side of its battle. A location battle calls its camps by their roles."""
    if line_up.place.mode is Fought.LOCATIONS:
        return line_up.camps[side == ENEMY][0]
    return side


def sides_in_the_battle(line_up: LineUp, sides: Collection[str]) -> tuple[str, ...]:
    """Return the battle's names for those of these sides that are in it."""
    roles = zip((PARTY, ENEMY), line_up.camps, strict=True)
    if line_up.place.mode is Fought.LOCATIONS:
        return tuple(role for role, camp in roles if not set(camp).isdisjoint(sides))
    return tuple(side for camp in line_up.camps for side in camp if side in sides)


def leader_of(line_up: LineUp, battle: AnyBattle) -> tuple[str, Why]:
    """Return the war's side that has won a battle or else has lost the smaller share, and which it is."""
    winner = winner_of(battle)
    if winner and (side := side_in_the_war(line_up, winner)) in (*line_up.camps[0], *line_up.camps[1]):
        return side, Why.WON
    shares = shares_lost(line_up, battle)
    # The holder keeps the place in a tie.
    camp = min(line_up.camps, key=lambda each: (shares[each[0]], line_up.place.holder not in each))
    return camp[0], Why.AHEAD


def shares_lost(line_up: LineUp, battle: AnyBattle) -> dict[str, Fraction]:
    """Return the share of its strength that each side's camp has lost."""
    return {s: share_lost(battle, sides_in_the_battle(line_up, camp)) for camp in line_up.camps for s in camp}
