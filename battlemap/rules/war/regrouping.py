"""The GM's changes to armies and their members. None of them makes or loses a head, but by recruiting."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from fractions import Fraction

from battlemap.rules.armies.force import Force, Member
from battlemap.rules.armies.troop import Heads, Troop, given_keys
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.common_events import Edited, Removed
from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.gm.preparing import side_named
from battlemap.rules.core.names import Namer
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.war import orders
from battlemap.rules.war.events import Regrouped
from battlemap.rules.war.raising import pace_of, unit_type, with_sheet
from battlemap.rules.war.state import MOST_ARMIES, Army
from battlemap.rules.war.table import WarTable


def _found(table: WarTable, names: Iterable[str]) -> list[tuple[Army, Member]]:
    """Find members that an order may change."""
    if not (found := table.members(names)):
        raise BadInput("name a unit, a machine or a hero")
    for army, _ in found:
        table.require_free(army)
    return found


def _units(table: WarTable, names: Iterable[str]) -> list[tuple[Army, Troop]]:
    found = _found(table, names)
    if other := next((each for _, each in found if not isinstance(each, Troop)), None):
        raise BadInput(f"{other.name} is not a unit")
    return [(army, each) for army, each in found if isinstance(each, Troop)]


def _require_together(table: WarTable, one: Army, other: Army) -> None:
    if one.id != other.id:
        table.require_free(one)
        table.require_free(other)
        table.require(other.side in table.war.camp_of(one.side), f"{one.name} and {other.name} are enemies")
        table.require(one.at and one.at == other.at, f"{one.name} and {other.name} are not in one place")


def _take_out(table: WarTable, army: Army, member: Member) -> None:
    army = table.war.armies[army.id]
    table.keep(army.with_members([each for each in army.members if each.id != member.id]))


def _tidy(table: WarTable, armies: Iterable[Army]) -> None:
    """Have these armies forget the riders and crews who have left them."""
    table.keep(*(table.war.armies[key].without_loose_ends() for key in {army.id for army in armies}))


def _forget(table: WarTable, members: Iterable[Member]) -> None:
    gone = {each.id for each in members}
    table.amend(records={key: each for key, each in table.war.records.items() if key not in gone})


def _require_space(troop: Troop, before: Troop) -> None:
    if (space := troop.space("living")) > max(MOST_SPACE, before.space("living")):
        raise BadInput(f"{troop.name} would take {space:,} space, and a unit has {MOST_SPACE}")


def _move(table: WarTable, found: list[tuple[Army, Member]], to: str) -> None:
    for army, member in found:
        _take_out(table, army, member)
    host = table.war.armies[to]
    table.keep(host.with_members([*host.members, *(member for _, member in found)]))
    _tidy(table, [host, *(army for army, _ in found)])


def _tell(table: WarTable, army: Army, order: str, members: Iterable[Member | Army]) -> None:
    table.record(Regrouped(army.who, order, tuple(each.name for each in members)))


def _figures(table: WarTable, army: Army) -> dict[str, object]:
    at = table.war.places[army.at].name if army.at else None
    plain = {key: getattr(army, key) for key in ("name", "side", "secret", "surprise")}
    return plain | {"at": at, "pace": float(army.pace)}


def edit_army(table: WarTable, order: orders.EditArmy) -> None:
    army = before = table.army(order.army)
    if order.side or order.at:
        table.require_free(army)
    if order.at:
        army = replace(army, at=table.place(order.at).id, behind=None, way=(), along=Fraction())
    secret = bool(order.surprise or army.secret) if order.secret is None else order.secret
    army = replace(
        army,
        name=order.name or army.name,
        side=side_named(table, order.side) if order.side else army.side,
        secret=secret,
        surprise=secret and (army.surprise if order.surprise is None else order.surprise),
        own_pace=pace_of(order.pace) if "pace" in order.model_fields_set else army.own_pace,
    )
    if changes := changes_between(_figures(table, before), _figures(table, army)):
        table.keep(army)
        table.record(Edited(army.who, changes))


def remove_army(table: WarTable, order: orders.RemoveArmy) -> None:
    """Take an army out as if it had never been raised. One that has fought is disbanded instead."""
    table.require_free(army := table.army(order.army))
    if any(table.war.record_of(unit.id).battles for unit in army.units):
        disband(table, orders.Disband(members=tuple(each.id for each in army.members)))
        return
    table.amend(armies={key: each for key, each in table.war.armies.items() if key != army.id})
    _forget(table, army.members)
    table.record(Removed(army.who))


def merge_armies(table: WarTable, order: orders.MergeArmies) -> None:
    armies = list({army.id: army for army in map(table.army, order.armies)}.values())
    if len(armies) < 2:
        raise BadInput("name two armies or more to merge")
    first, *others = armies
    for other in others:
        _require_together(table, first, other)
    _move(table, [(army, each) for army in others for each in army.members], first.id)
    gone = {army.id for army in others}
    table.amend(armies={key: each for key, each in table.war.armies.items() if key not in gone})
    _tell(table, first, order.do, others)


def split_army(table: WarTable, order: orders.SplitArmy) -> None:
    army, found, war = table.army(order.army), _found(table, order.members), table.war
    if stranger := next((each for owner, each in found if owner.id != army.id), None):
        raise BadInput(f"{stranger.name} is not with {army.name}")
    if len(found) == len(army.members):
        raise BadInput("each part needs something")
    require_at_most(MOST_ARMIES, len(table.war.armies) + 1, "armies", holder="a war")
    namer = Namer([*war.armies, *war.places], {each.name for each in war.armies.values()})
    name = namer.name_for(order.name or army.name)
    new = replace(army.halted(), id=namer.id_for(name), name=name).with_members(())
    table.keep(new)
    _move(table, found, new.id)
    _tell(table, new, order.do, (each for _, each in found))


def transfer(table: WarTable, order: orders.Transfer) -> None:
    host = table.army(order.army)
    found = [(army, each) for army, each in _found(table, order.members) if army.id != host.id]
    for army, _ in found:
        _require_together(table, army, host)
    if found:
        _move(table, found, host.id)
        _tell(table, host, order.do, (each for _, each in found))


def merge_units(table: WarTable, order: orders.MergeUnits) -> None:
    (host, unit), *others = _units(table, order.members)
    if not others:
        raise BadInput("name two units or more to merge")
    before, record = unit, table.war.record_of(unit.id)
    for army, other in others:
        _require_together(table, host, army)
        table.require(unit.kinds == other.kinds, f"{other.name} is not of the same kind as {unit.name}")
        unit, record = unit.taking_in(other), record.taking_in(table.war.record_of(other.id))
        _take_out(table, army, other)
    _require_space(unit, before)
    _forget(table, (each for _, each in others))
    table.note(unit.id, **asdict(record))
    table.keep_member(host.id, unit)
    _tidy(table, [host, *(army for army, _ in others)])
    _tell(table, host, order.do, (unit, *(each for _, each in others)))


def swap_commanders(table: WarTable, order: orders.SwapCommanders) -> None:
    if len(found := _units(table, order.members)) != 2:
        raise BadInput("name two different units")
    _require_together(table, found[0][0], found[1][0])
    for (army, unit), (_, other) in zip(found, found[::-1], strict=True):
        table.keep_member(army.id, replace(unit, commander=other.commander, unorganized=other.unorganized))
    _tell(table, found[0][0], order.do, (each for _, each in found))


def _recounted(unit: Troop, order: orders.EditUnit) -> tuple[Heads, ...]:
    """Apply an edit's counts to a troop's first kind of creature. Mounts go along with their riders."""
    heads = list(unit.heads)
    hurt = 0 if order.recovering is None else order.recovering - unit.count("recovering")
    dead = 0 if order.dead is None else order.dead - unit.count("dead")
    first = next((n for n, each in enumerate(heads) if not each.mount), 0)
    for n in {first, next((n for n, each in enumerate(heads) if each.mount), first)}:
        each = heads[n]
        mending, died = max(0, each.recovering + hurt), max(0, each.dead + dead)
        fit = each.fit + order.recruits - (mending - each.recovering) - (died - each.dead)
        if fit < 0 and n == first:
            raise BadInput(f"{unit.name} has only {each.fit + order.recruits:,} who are fit")
        rested = min((days for _, days in each.mending), default=0)
        regrouped = ((mending, rested),) if mending else ()
        moved = replace(each, fit=fit, dead=died, mending=regrouped if hurt else each.mending)
        heads[n] = moved if fit >= 0 else replace(each, fit=each.fit + order.recruits)
    return tuple(heads)


def edit_unit(table: WarTable, order: orders.EditUnit) -> None:
    ((army, before),) = _units(table, [order.member])
    troop = replace(before, heads=_recounted(before, order))
    if order.name:
        troop = replace(troop, name=order.name, short_name="")
    if order.player is not None:
        troop = replace(troop, player=order.player)
    if order.commander is not None:
        named = replace(
            troop.commander or Character(id="", name="", role=Role.COMMANDER), name=order.commander
        )
        troop = replace(troop, commander=named if order.commander else None, unorganized=False)
    if own := given_keys(order).keys() & {"creature", "wounds"}:
        commander = troop.commander or Character(id="", name="", role=Role.COMMANDER)
        creature = order.creature if "creature" in own else commander.creature
        wounds = commander.wounds if order.wounds is None else order.wounds
        troop = replace(
            troop, commander=replace(commander, creature=creature, wounds=wounds), unorganized=False
        )
    if order.type:
        troop = troop.with_locations(type=unit_type(table, order.type))
    _require_space(troop, before)
    spirited = order.spirit not in (None, table.war.spirit_of(troop.id))
    if spirited:
        table.note(troop.id, spirit=order.spirit, fought=max(1, table.war.day))
    if troop != before or spirited:
        table.keep_member(army.id, troop)
        table.learn(Force(units=(troop,)))
        _tell(table, army, order.do, [troop])


def edit_hero(table: WarTable, order: orders.EditHero) -> None:
    ((army, before),) = _found(table, [order.member])
    if not isinstance(before, Character):
        raise BadInput(f"{before.name} is not a hero")
    hero = replace(
        with_sheet(table, before, order), fate=order.status or before.fate, **order.given("secret")
    )
    if hero != before or order.unit is not None:
        table.keep_member(army.id, hero)
        _tell(table, army, order.do, [hero])
    if order.unit is not None:
        _mount(table, army, hero, order.unit, leads=order.leads)


def _mount(table: WarTable, army: Army, hero: Character, unit: str, *, leads: bool) -> None:
    """Take a hero off the unit that they ride with, and put them with this one, if it is not blank."""
    listed = table.war.armies[army.id].heroes
    _take_out(table, army, hero)
    _tidy(table, [army])
    host, troop = _units(table, [unit])[0] if unit else (table.war.armies[army.id], None)
    table.require(host.side in table.war.camp_of(army.side), f"{host.name}: an enemy of {hero.name}")
    table.keep(replace(host, heroes=listed if host.id == army.id else (*host.heroes, hero)))
    if troop:
        leader = hero.id if leads else troop.leader
        table.keep_member(host.id, replace(troop, riders=(*troop.riders, hero.id), leader=leader))


def free(table: WarTable, order: orders.Free) -> None:
    found = _found(table, order.members)
    for army, member in found:
        if isinstance(member, Troop) and any(each.captive for each in member.heads):
            freed = member.with_heads(lambda each: replace(each, fit=each.fit + each.captive, captive=0))
            table.keep_member(army.id, freed)
        elif isinstance(member, Character) and member.fate is Fate.CAPTURED:
            table.keep_member(army.id, replace(member, fate=Fate.WELL))
        else:
            raise Refusal(f"{member.name}: nobody is captive", final=True)
    _tell(table, found[0][0], order.do, (each for _, each in found))


def disband(table: WarTable, order: orders.Disband) -> None:
    """Send members home. A troop stays in the roster, for its dead and its record."""
    found = _found(table, order.members)
    for army, member in found:
        if isinstance(member, Troop):
            gone = member.with_heads(
                lambda e: replace(e, fit=0, mending=(), captive=0, disbanded=e.raised - e.dead)
            )
            table.keep_member(army.id, gone)
        else:
            _take_out(table, army, member)
            _forget(table, [member])
    _tidy(table, (army for army, _ in found))
    _tell(table, found[0][0], order.do, (each for _, each in found))
