"""When enemies meet: fighting it, settling it, or saying what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from battlemap.rules.armies.force import together
from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.armies.outcome import share_lost, winner_of
from battlemap.rules.armies.result import BattleResult, Played, result_of
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.names import Namer, fresh_id
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.sides import find_side, merge_alliances
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.war import orders
from battlemap.rules.war.events import Absence, BattleJoined, LeftOut
from battlemap.rules.war.fighting.aftermath import enter, refuge_of
from battlemap.rules.war.fighting.line_up import (
    absent_from,
    drawn_up,
    line_up_of,
    name_of,
    side_in_the_war,
    sides_in_the_battle,
)
from battlemap.rules.war.fighting.stated_losses import with_percent_losses, with_typed_losses
from battlemap.rules.war.marching import bound_for
from battlemap.rules.war.state import MOST_BATTLES, Army, Battle, Fought, LineUp, Place, War, Way, Why
from battlemap.rules.war.table import WarTable


def opponents(war: War, place: Place) -> list[Army]:
    """List the armies of the first two camps at a place. Any third meets the winner afterwards."""
    if battle := war.unfinished(place.id):
        assert battle.line_up
        return [war.armies[army.id] for army in battle.line_up.armies]
    camps = list(
        dict.fromkeys(war.camp_of(side) for side in war.sides if side in war.sides_at.get(place.id, ()))
    )
    if len(camps) < 2:
        raise Refusal(f"No enemies face each other at {place.name}", final=True)
    return [army for camp in camps[:2] for army in war.armies_at(place.id) if army.side in camp]


def within_a_day(war: War, place: Place) -> list[Army]:
    """List the armies that could come to a place's battle as reserves, if it has not begun."""
    sides = {side for army in opponents(war, place) for side in war.camp_of(army.side)}
    if war.unfinished(place.id):
        return []
    free = (a for a in war.armies.values() if a.side in sides and a.on_field and a.at not in war.meetings)
    return [army for army in free if (way := bound_for(war, army, place.id)) and way[1] <= 1]


def _open(table: WarTable, at: str, way: Way) -> Battle:
    """Return the battle at a place, which is a new one unless one is being fought there."""
    war, place = table.war, table.place(at)
    if not war.day:
        raise Refusal("The war has not begun", final=True)
    opponents(war, place)
    if earlier := war.unfinished(place.id):
        if way is Way.FOUGHT:
            raise Refusal(f"{earlier.name} is being fought already", final=True)
        return replace(earlier, way=way)
    if len(war.battles) >= MOST_BATTLES:
        raise BadInput(f"a war can have at most {MOST_BATTLES} battles")
    return Battle(fresh_id(f"{place.id[:40]} {war.day}", war.battles), name_of(place), place.id, war.day, way)


def _units_for(troop: Troop) -> int:
    """Count the fewest equal units of the grid that hold a troop."""
    parts = max(1, ceil(troop.space() / MOST_SPACE))
    while sum(each.creature.size.space * ceil(each.fit / parts) for each in troop.heads) > MOST_SPACE:
        if parts >= max(each.fit for each in troop.heads):
            break
        parts += 1
    return parts


def in_units_that_fit(army: Army, namer: Namer) -> Army:
    """Divide each troop that has too many heads for one unit of the grid."""
    troops, names = [], Namer(names={each.name for each in army.members})
    for troop in army.units:
        parts = []
        for left in range(_units_for(troop), 1, -1):
            heads = tuple(Heads(each.creature, each.fit // left, each.mount) for each in troop.heads)
            rest = (replace(e, fit=e.fit - gone.fit) for e, gone in zip(troop.heads, heads, strict=True))
            troop = replace(troop, heads=tuple(rest))
            key, name = namer.id_for(troop.id), names.name_for(troop.name)
            parts.append(
                replace(
                    troop,
                    id=key,
                    name=name,
                    heads=heads,
                    short_name="",
                    commander=None,
                    riders=(),
                    leader=None,
                )
            )
        troops += [troop, *parts]
    return replace(army, units=tuple(troops))


def line_up_at(war: War, place: Place, reserves: Sequence[Army]) -> LineUp:
    """Gather the armies for a battle at a place, or return those of the one that is being fought there."""
    if (battle := war.unfinished(place.id)) and battle.line_up:
        return battle.line_up
    armies = [*opponents(war, place), *reserves]
    if place.mode is Fought.GRID:
        namer = Namer(each.id for army in war.armies.values() for each in army.members)
        armies = [in_units_that_fit(army, namer) for army in armies]
    return line_up_of(war, place, armies)


def _join(table: WarTable, battle: Battle, called: Sequence[str]) -> Battle:
    """Call the reserves, give the battle its line-up and dice, and tell the GM who is left out."""
    war, place = table.war, table.war.places[battle.at]
    present = opponents(war, place)
    reserves = [army for army in {a.id: a for a in map(table.army, called)}.values() if army not in present]
    for army in reserves:
        table.require_free(army)
        if battle.line_up:
            raise Refusal(f"{battle.name} has begun, so {army.name} is too late for it", final=True)
        if not any(army.side in war.camp_of(each.side) for each in present):
            raise BadInput(f"{army.name} is of neither side there")
        table.require(army in within_a_day(war, place), f"{army.name} cannot be at {place.name} in a day")
    line_up = line_up_at(war, place, reserves)
    absent = {} if battle.line_up else absent_from(line_up)
    for army in line_up.armies:
        if army.at != place.id:
            army = replace(
                army, at=place.id, behind=army.at or army.behind, way=(), along=Fraction(), secret=False
            )
        if not battle.line_up:
            table.keep(army)
            table.learn(army)
        for why in Absence:
            if names := tuple(each.name for each in army.members if absent.get(each.id) is why):
                table.record(LeftOut(army.who, names, why))
    high, low = table.roll(Roll((1000, 1000), "The battle's own dice", chore=True))
    return replace(battle, line_up=line_up, seed=1000 * high + low)


def fight(table: WarTable, order: orders.Fight) -> None:
    battle = _join(table, _open(table, order.at, Way.FOUGHT), order.reserves)
    # A battle that cannot be drawn up is refused now.
    _unplayed(table, battle)
    table.amend(battles=table.war.battles | {battle.id: battle})
    table.record(BattleJoined(table.war.places[battle.at].who, battle.name))


def _unplayed(table: WarTable, battle: Battle) -> Played:
    assert battle.line_up
    first = drawn_up(table.war, battle.line_up, battle.day, table.staff.library)
    return Played(first, first, (), table.roll)


def _so_far(table: WarTable, battle: Battle) -> tuple[Played, int] | None:
    """Read a battle that has been opened, and the step at which it stands."""
    kept = table.inner_battle(battle.key) if battle.line_up and table.inner_battle else None
    return table.staff.review(kept) if kept else None


def _result(table: WarTable, battle: Battle, played: Played | None) -> BattleResult:
    """Return what a battle did to its armies as far as it was played, by the war's names for the sides."""
    armies = opponents(table.war, table.war.places[battle.at])
    if not played or not battle.line_up:
        fit = [(a.side, m) for a in armies for m in a.members if not isinstance(m, Troop) or m.groups]
        return BattleResult({member.id: (side, member) for side, member in fit})
    result, line_up = result_of(played, table.staff.library, together(armies)), battle.line_up
    own = {member.id: army.side for army in armies for member in army.members}

    def side_of(key: str, side: str) -> str:
        was = own.get(result.split_from.get(key, key))
        return was if was and side in sides_in_the_battle(line_up, [was]) else side_in_the_war(line_up, side)

    if isinstance(played.last, GridBattle):
        _take_in_sides(table, played.last)
    members = {key: (side and side_of(key, side), member) for key, (side, member) in result.members.items()}
    return replace(result, members=members)


def _take_in_sides(table: WarTable, battle: GridBattle) -> None:
    """Add to the war each side that joined one of its battles, with the allies that it had there."""
    war = table.war
    if new := {key: side for key, side in battle.sides.items() if key not in war.sides}:
        allied = [allies for allies in battle.alliances if not new.keys().isdisjoint(allies)]
        table.amend(
            sides=war.sides | new, alliances=merge_alliances([*war.alliances, *allied], war.sides | new)
        )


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


def settle(table: WarTable, order: orders.Settle) -> None:
    earlier = _open(table, order.at, Way.SETTLED)
    begun, battle = _so_far(table, earlier), _join(table, earlier, order.reserves)
    assert battle.line_up
    played = table.staff.play_out(
        battle.line_up.place.mode, begun[0] if begun else _unplayed(table, battle), battle.seed
    )
    winner, why = leader_of(battle.line_up, played.last)
    battle = replace(battle, why=why, begun_as=(earlier.key, begun[1]) if begun else None)
    _close(table, battle, _result(table, battle, played), winner, played)


def enter_result(table: WarTable, order: orders.Result) -> None:
    place = table.place(order.at)
    if not (battle := table.war.unfinished(place.id)) or not battle.line_up:
        raise Refusal(f"No battle is being fought at {place.name}", final=True)
    typed = order.units or order.heroes or order.machines or order.abandoned
    begun = None if typed else _so_far(table, battle)
    played = begun[0] if begun else None
    if not order.winner and not (played and played.steps):
        raise Refusal(f"{battle.name} has not been played, so name its winner", final=True)
    winner, why = leader_of(battle.line_up, played.last) if played else ("", Why.RULING)
    if order.winner:
        named = _side_in(table, battle, order.winner)
        winner, why = named, why if winner in table.war.camp_of(named) else Why.RULING
    result = _result(table, battle, played)
    result = with_typed_losses(table, result, order) if typed else result
    _close(table, replace(battle, why=why, words=order.words), result, winner, played)


def _side_in(table: WarTable, battle: Battle, name: str) -> str:
    side = find_side(name, table.war.sides)
    if all(army.side != side for army in opponents(table.war, table.war.places[battle.at])):
        raise BadInput(f"{table.war.sides[side].name} has no part in {battle.name}")
    return side


def _told(table: WarTable, battle: Battle, winner: str, losses: Mapping[str, tuple[int, int]]) -> None:
    """End a battle by the GM's word. Whatever was played of it counts, and these losses come after."""
    begun = _so_far(table, battle)
    result = with_percent_losses(_result(table, battle, begun[0] if begun else None), losses)
    _close(table, battle if begun else replace(battle, line_up=None), result, winner, None)


def tell(table: WarTable, order: orders.Tell) -> None:
    battle = replace(_open(table, order.at, Way.TOLD), words=order.words)
    lost, taken = (
        {_side_in(table, battle, side): n for side, n in each.items()}
        for each in (order.losses, order.captured)
    )
    losses = {side: (lost.get(side, 0), taken.get(side, 0)) for side in (*lost, *taken)}
    for side, percents in losses.items():
        if sum(percents) > 100:
            raise BadInput(f"{table.war.sides[side].name} cannot lose more than 100%")
    _told(table, battle, _side_in(table, battle, order.winner), losses)


def withdraw(table: WarTable, order: orders.Withdraw) -> None:
    war, battle = table.war, replace(_open(table, order.at, Way.WITHDRAWN), words=order.words)
    camp, armies = war.camp_of(_side_in(table, battle, order.side)), opponents(war, war.places[battle.at])
    open_road = all(refuge_of(war, army) for army in armies if army.side in camp)
    table.require(open_road, "No road is open to them, so they would surrender")
    _told(table, battle, next(army.side for army in armies if army.side not in camp), {})


def _close(table: WarTable, battle: Battle, result: BattleResult, winner: str, played: Played | None) -> None:
    armies = opponents(table.war, table.war.places[battle.at])
    shares = (
        shares_lost(battle.line_up, played.last)
        if battle.line_up and played and battle.why is Why.AHEAD
        else {}
    )
    enter(table, replace(battle, winner=winner), armies, result, shares)
