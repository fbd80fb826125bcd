"""What a battle leaves: its result in the rosters and the records, and the losers falling back."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

import networkx as nx

from battlemap.rules.armies.force import Force, Member, together
from battlemap.rules.armies.muster import for_a_roster
from battlemap.rules.armies.party.reunion import reunited
from battlemap.rules.armies.result import BattleResult
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.characters import Character, Fate
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import Namer, fold, fresh_id
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.war.events import (
    AccountGiven,
    BattleDecided,
    Cost,
    EngineTaken,
    FellBack,
    HeroFared,
    JoinedArmy,
    MachineWrecked,
    Surrendered,
    Took,
)
from battlemap.rules.war.marching import a_day_on, roads_for
from battlemap.rules.war.record import Record
from battlemap.rules.war.state import Army, Battle, War, unseen_army
from battlemap.rules.war.table import WarTable

Shares = Mapping[str, Fraction]
_LOST = ("dead", "recovering", "captive")


def enter(
    table: WarTable, battle: Battle, armies: Sequence[Army], result: BattleResult, shares: Shares
) -> None:
    """Enter a battle that has its winner. `shares` are what each side lost, if that decided it."""
    war, winner, went_in = table.war, battle.winner or "", together(armies)
    # A unit that came and went without ever having a head count has nothing to put in the books.
    counted = {
        k: (side, m)
        for k, (side, m) in result.members.items()
        if not isinstance(m, Troop) or m.counted or m.count()
    }
    result = _under_free_ids(war, went_in, replace(result, members=counted))
    losses = _losses(went_in, result)
    totals = {army.side: Counter[str]() for army in armies}
    for key, own in losses.items():
        totals.setdefault(result.members[key][0], Counter()).update(own)
    for army in armies:
        for troop in (each for each in army.units if each.id in result.went_over and each.id in losses):
            fallen = _fell_before_going_over(result, army, troop)
            totals[army.side]["dead"] += fallen
            totals[result.members[troop.id][0]]["dead"] -= fallen
    # A side of which nobody was ever seen is not named.
    unseen = {*result.unseen, *(each.id for army in armies if army.secret for each in army.members)}
    seen = {army.side for army in armies if not army.secret}
    seen |= {side for key, (side, _) in result.members.items() if key not in unseen}
    totals = {side: own for side, own in totals.items() if side in seen}
    percents = {side: round(100 * share) for side, share in shares.items()}
    costs = tuple(
        Cost(war.sides[side].who, own["dead"], own["recovering"], own["captive"], percents.get(side))
        for side, own in totals.items()
    )
    place, camp = war.places[battle.at], war.camp_of(winner)
    allies = tuple(war.sides[s].who for s in totals if s != winner and s in camp)
    table.lead(
        BattleDecided(place.who, battle.name, war.sides[winner].who, battle.way, costs, battle.why, allies)
    )
    if battle.words.strip():
        table.record(AccountGiven(battle.name, battle.words.strip()))
    rode = {key: result.merged_into.get(t.id, t.id) for t in went_in.units for key in t.riders}
    after = [
        reunited(army, rode, result.unseen, table.staff.library)
        for army in _armies_after(table, battle, armies, result)
    ]
    _note_records(table, battle, went_in, result, losses)
    learnt = (war.book | result.book).needed_by(together(after), table.staff.library)
    table.amend(battles=war.battles | {battle.id: battle}, book=war.book | learnt)
    table.keep(*after)
    _tell_fates(table, went_in, after)
    winners = [army for army in after if army.side in camp]
    victor = max(winners, key=lambda each: (each.on_field, each.side == winner))
    for army in after:
        if army not in winners:
            _fall_back(table, army, victor.id, result.abandoned)
    if not table.war.armies_at(place.id) and place.holder not in camp:
        # A winner with nobody fit still has the place, so that its hurt can recover there.
        table.amend(
            places=war.places | {place.id: replace(place, holder=victor.side, known_holder=victor.side)}
        )
        table.record(Took(victor.who, place.who, battle.day))


def _under_free_ids(war: War, went_in: Force, result: BattleResult) -> BattleResult:
    """Give free ids to those who joined in the battle. A hero with a name from the roster is that hero."""
    known = {each.id for each in went_in.members} - result.merged_into.keys()
    namer = Namer(each.id for army in war.armies.values() for each in army.members)
    away = {fold(hero.name): hero.id for hero in went_in.heroes if hero.id not in result.members}
    ids = {}
    for key, (_, member) in result.members.items():
        if key not in known:
            same = away.pop(fold(member.name), None) if isinstance(member, Character) else None
            ids[key] = same or namer.id_for(key)
    return result.renamed(ids)


def _losses(went_in: Force, result: BattleResult) -> dict[str, Counter[str]]:
    """Count each troop's new dead, recovering and captives, with those of any that it took in."""
    losses = {
        key: Counter({which: troop.count(which) for which in _LOST})
        for key, (_, troop) in result.members.items()
        if isinstance(troop, Troop)
    }
    for troop in went_in.units:
        if (key := result.merged_into.get(troop.id, troop.id)) in losses:
            losses[key].subtract({which: troop.count(which) for which in _LOST})
    return losses


def _armies_after(
    table: WarTable, battle: Battle, armies: Sequence[Army], result: BattleResult
) -> list[Army]:
    """Put each member into its own army if it is still of that side, or else into that side's first."""
    hosts, secret = {army.id: army for army in armies}, dict[str, str]()
    home = {each.id: army.id for army in armies for each in army.members}
    rosters = {a.id: {m.id: m for m in a.members if m.id not in result.merged_into} for a in armies}
    namer = Namer([*(m.id for army in table.war.armies.values() for m in army.members), *result.members])
    for key, (side, member) in result.members.items():
        side = side or battle.winner or ""
        own = home.get(result.split_from.get(key, key))
        if not own and key in result.unseen:
            # To count a newcomer into a known army would give it away.
            if side not in secret:
                own = secret[side] = fresh_id(
                    f"{side} reserves", [*table.war.armies, *table.war.places, *hosts]
                )
                surprise, place = result.unseen[key], table.war.places[battle.at]
                hosts[own], rosters[own] = (
                    unseen_army(own, table.war.sides[side], place.id, surprise=surprise, source=place.name),
                    {},
                )
            own = secret[side]
        if not own or hosts[own].side != side:
            if key in home:
                del rosters[home[key]][key]
            own = next((each.id for each in hosts.values() if each.side == side and not each.secret), None)
        if not own:
            own = fresh_id(f"{side} army", [*table.war.armies, *table.war.places, *hosts])
            hosts[own], rosters[own] = Army(own, table.war.sides[side].name, side, battle.at), {}
        left = hosts[home[key]] if key in home else None
        if isinstance(member, Machine) and left and left.id != own:
            table.record(EngineTaken(hosts[own].who, member.name))
        elif home.get(result.split_from.get(key, key)) != own:
            table.record(JoinedArmy(_told_of(hosts[own], member), member.name, left.who if left else None))
        if isinstance(member, Troop) and left and hosts[own].side != left.side:
            # Its old army goes on counting those who died for it.
            before = next(each for each in left.units if each.id == key)
            if fallen := _earlier_dead(result, before):
                member, stub = _without_dead(member, fallen), namer.id_for(key)
                rosters[left.id][stub] = replace(before.detached(fallen), id=stub)
        rosters[own][key] = _kept(member, is_new=key not in home and key not in result.split_from)
    return [
        hosts[key].with_members(_without_wrecks(table, hosts[key], own)).without_loose_ends()
        for key, own in rosters.items()
    ]


def _earlier_dead(result: BattleResult, troop: Troop) -> tuple[Heads, ...]:
    """Return those of a roster's troop who were dead when it changed sides, and who are dead still."""
    _, now = result.members[troop.id]
    assert isinstance(now, Troop)
    still = {(each.creature, each.mount): each.dead for each in now.heads}
    return tuple(
        Heads(each.creature, 0, each.mount, dead=count)
        for each in result.went_over.get(troop.id, troop).heads
        if (count := min(each.dead, still.get((each.creature, each.mount), 0)))
    )


def _fell_before_going_over(result: BattleResult, army: Army, troop: Troop) -> int:
    """Count those of a troop who died in this battle while it was still of this army's side."""
    parts = (each for each in army.units if result.merged_into.get(each.id, each.id) == troop.id)
    dead = troop.detached(_earlier_dead(result, troop)).count("dead")
    return max(0, dead - sum(each.count("dead") for each in parts))


def _without_dead(troop: Troop, fallen: Sequence[Heads]) -> Troop:
    dead = {(each.creature, each.mount): each.dead for each in fallen}
    return troop.with_heads(
        lambda each: replace(each, dead=each.dead - dead.get((each.creature, each.mount), 0))
    )


def _kept(member: Member, *, is_new: bool) -> Member:
    """Return a member as the roster keeps it. What a ritual raised in the battle ends with the battle."""
    if not isinstance(member, Troop):
        return member
    if is_new and member.grid.bound_to:
        member = member.with_heads(lambda each: replace(each, fit=0, mending=(), dead=each.raised))
    return for_a_roster(member)


def _without_wrecks(table: WarTable, army: Army, members: Mapping[str, Member]) -> list[Member]:
    wrecks = [each for each in members.values() if isinstance(each, Machine) and not each.hp]
    for each in wrecks:
        table.record(MachineWrecked(army.who, each.name))
    return [each for each in members.values() if each not in wrecks]


def _note_records(
    table: WarTable, battle: Battle, went_in: Force, result: BattleResult, losses: Mapping[str, Counter[str]]
) -> None:
    war, records = table.war, dict(table.war.records)
    for part, whole in result.split_from.items():
        records[part] = Record(war.record_of(whole).battles)
    for gone, taker in result.merged_into.items():
        records[taker] = records.get(taker, Record()).taking_in(records.pop(gone, Record()))
    captives = {hero.id for hero in went_in.heroes if hero.fate is not Fate.WELL}
    for key, (side, member) in result.members.items():
        if isinstance(member, Machine):
            # Its mending starts again, and it has no other record.
            records.pop(key, None)
            continue
        if key in captives and getattr(member, "fate", None) is not Fate.WELL:
            continue
        record = records.get(key, Record())
        deeds = (f"{battle.name}: {result.deeds[key]}",) if result.deeds.get(key) else ()
        records[key] = Record(
            battles=record.battles + 1,
            lost=record.lost + (losses[key]["dead"] if key in losses else 0),
            felled=record.felled + result.felled.get(key, 0),
            deeds=record.deeds + deeds,
            fought=battle.day,
            spirit=1 if side in war.camp_of(battle.winner or "") else -1,
        )
    table.amend(records=records)


def _told_of(army: Army, member: Member) -> Who:
    """Name an army for news of one of its members, which the players do not get of a secret hero."""
    return army.who._replace(known_to=()) if isinstance(member, Character) and member.secret else army.who


def _tell_fates(table: WarTable, before: Force, after: Sequence[Army]) -> None:
    earlier = {hero.id: hero for hero in before.heroes}
    commanders = {troop.id: troop.commander.name for troop in before.units if troop.commander}
    for army in after:
        for troop in army.units:
            if commanders.get(troop.id) and not troop.commander and not troop.count():
                table.record(HeroFared(army.who, commanders[troop.id], Fate.DEAD))
        for hero in army.heroes:
            was = earlier.get(hero.id, Character(id="", name=""))
            harm = tuple(cost.text for cost in hero.harm if cost.lasting and cost not in was.harm)
            if harm or hero.fate is not was.fate:
                table.record(
                    HeroFared(
                        _told_of(army, hero), hero.name, None if hero.fate is was.fate else hero.fate, harm
                    )
                )


def refuge_of(war: War, army: Army) -> str | None:
    """Choose where a beaten army goes next: towards a friend's place or else back, never to an enemy.

    It goes by what everybody knows, as its road would otherwise give a secret army away.
    """
    graph, here, camp = roads_for(war, army), army.at or "", war.camp_of(army.side)
    foes = (each for each in war.armies.values() if each.on_field and each.side not in camp)
    graph.remove_nodes_from({each.at for each in foes if each.at and not each.secret} - {here})
    days, paths = nx.single_source_dijkstra(graph, here)
    assert isinstance(days, dict) and isinstance(paths, dict)
    homes = [key for key in days if key != here and war.places[key].known_holder in camp]
    if homes:
        return str(paths[min(homes, key=days.__getitem__)][1])
    return min(graph[here], key=lambda key: (key != army.behind, days[key]), default=None)


def _fall_back(table: WarTable, army: Army, victor: str, abandoned: Collection[str]) -> None:
    """Send a beaten army a day down one road, or have it surrender. The victor takes what it leaves."""
    to = refuge_of(table.war, army)
    taken = [each for each in army.machines if each.id in abandoned or not to or not army.on_field]
    army = replace(army, machines=tuple(each for each in army.machines if each not in taken), way=())
    if not army.on_map or army.is_captive:
        table.keep(army)
    elif to:
        army = a_day_on(table.war, replace(army, way=(to,)))
        days = ceil((1 - army.along) / army.along)
        table.keep(army if days else replace(army, at=to, way=(), along=Fraction()))
        table.record(FellBack(army.who, table.war.places[to].who, days))
    else:
        table.keep(_surrendered(army))
        table.record(Surrendered(army.who))
    host = table.war.armies[victor]
    table.keep(replace(host, machines=(*host.machines, *(replace(each, guard=None) for each in taken))))
    for each in taken:
        table.record(EngineTaken(host.who, each.name))


def _surrendered(army: Army) -> Army:
    def captive(troop: Troop) -> Troop:
        return troop.with_heads(lambda each: replace(each, fit=0, mending=(), captive=each.living))

    heroes = (hero if hero.fate is Fate.DEAD else replace(hero, fate=Fate.CAPTURED) for hero in army.heroes)
    return replace(army.with_troops(captive), heroes=tuple(heroes))
