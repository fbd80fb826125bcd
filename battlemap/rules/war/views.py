"""The war as somebody is shown it, and as JSON."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from battlemap.rules.armies.force import Force, together
from battlemap.rules.armies.troop import COUNTS, Troop
from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.objectives import Goal
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.region import Region
from battlemap.rules.war.map_editing import region_of
from battlemap.rules.war.record import Record
from battlemap.rules.war.state import Army, Battle, Place, Road, War


@dataclass(frozen=True)
class WarView:
    """The war as it is drawn. `units` are the armies, and one whose figures are `veiled` has no roster."""

    day: int
    sides: dict[str, Side]
    region: Region
    places: dict[str, Place]
    roads: tuple[Road, ...]
    units: dict[str, Army]
    meetings: tuple[str, ...]
    battles: tuple[Battle, ...]
    image: Image | None
    frame: Frame | None
    records: dict[str, Record]
    veiled: frozenset[str] = frozenset()
    # The armies whose heading is not known. One on a road has only the road's two ends, in no real order.
    unheaded: frozenset[str] = frozenset()
    goals: tuple[Goal, ...] = ()


def view_of(war: War) -> WarView:
    return WarView(
        day=war.day,
        sides=war.sides,
        region=region_of(war),
        places=war.places,
        roads=war.roads,
        units=war.armies,
        meetings=tuple(war.meetings),
        battles=tuple(war.battles.values()),
        image=war.image,
        frame=war.frame,
        records=war.records,
    )


def public_view(
    war: War, ours: Collection[str], *, enemy_figures: bool, withheld: Collection[str] = ()
) -> WarView:
    """Return the view without the enemy's secret armies, what those have taken, or where any is bound."""
    armies, veiled = {}, set()
    for key, army in (war.armies | war.called_in_secret).items():
        if key in withheld or not army.on_map or (army.secret and (army.surprise or army.side not in ours)):
            continue
        if any(hero.secret for hero in army.heroes):
            army = replace(army, heroes=tuple(h for h in army.heroes if not h.secret)).without_loose_ends()
        if army.side not in ours:
            army = _unheaded(army)
            if not enemy_figures:
                army = army.with_members(())
                veiled.add(key)
        armies[key] = army
    # What their own side has taken in secret may be the work of an army that they know nothing of.
    surprising = {army.side for army in war.armies.values() if army.secret and army.surprise}
    places, stands = {}, {(army.at, army.side) for army in armies.values()}
    for key, place in war.places.items():
        theirs = place.holder in ours and (place.holder not in surprising or (key, place.holder) in stands)
        holder = place.holder if theirs else place.known_holder
        places[key] = Place(key, place.name, place.position, holder, holder, icon=place.icon)
    battles = tuple(replace(each, line_up=None, seed=0, begun_as=None) for each in war.battles.values())
    meetings = tuple(war.meetings) if war.day else ()
    # A side that has only secret armies is a secret itself.
    seen = {*(army.side for army in armies.values()), *(place.holder for place in places.values())}
    unseen = {army.side for army in war.armies.values() if army.secret} - seen
    return replace(
        view_of(war),
        sides={key: side for key, side in war.sides.items() if key not in unseen},
        unheaded=frozenset(key for key, army in armies.items() if army.side not in ours),
        places=places,
        units=armies,
        battles=battles,
        meetings=meetings,
        records={m.id: war.records[m.id] for m in together(armies.values()).members if m.id in war.records},
        veiled=frozenset(veiled),
    )


def _unheaded(army: Army) -> Army:
    """Return an army with no sign of where it came from or is bound, or how fast it goes."""
    if army.at:
        return replace(army, way=(), behind=None, own_pace=None)
    first, second = sorted((army.behind or "", army.way[0]))
    along = army.along if first == army.behind else 1 - army.along
    return replace(army, behind=first, way=(second,), along=along, own_pace=None)


def whereabouts(army: Army, places: dict[str, Place]) -> str:
    here, goal = (
        mid_sentence(places[key].name) if key else "" for key in (army.at, army.way and army.way[-1])
    )
    if not here:
        return f"On the road to {goal}"
    return f"At {here}, bound for {goal}" if goal else f"{'Captive at' if army.is_captive else 'At'} {here}"


def _counts(owner: Force | Troop) -> Json:
    return {which: owner.count(which) for which in COUNTS}


def _army_report(war: War, army: Army) -> Json:
    units = {t.id: {"name": t.name, "record": war.record_of(t.id).text} | _counts(t) for t in army.units}
    return {
        "name": army.name,
        "side": army.side,
        "at": army.at,
        "to": army.way[-1] if army.way else None,
        "secret": army.secret,
        **_counts(army),
        "units": units,
        "machines": [each.id for each in army.machines],
        "heroes": {each.id: each.fate.status for each in army.heroes},
        "harm": {each.id: [cost.text for cost in each.harm] for each in army.heroes if each.harm},
    }


def report(war: War) -> Json:
    told = ("name", "at", "day", "way", "winner", "why", "words")
    return {
        "day": war.day,
        "meetings": war.meetings,
        "alliances": [list(allies) for allies in war.alliances],
        "places": {key: {"name": each.name, "holder": each.holder} for key, each in war.places.items()},
        "armies": {key: _army_report(war, army) for key, army in war.armies.items()},
        "battles": {key: {k: getattr(each, k) for k in told} for key, each in war.battles.items()},
        "raised": dict(war.raised),
    }
