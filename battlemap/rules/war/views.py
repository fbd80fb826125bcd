"""The war as somebody is shown it, and as JSON."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.objectives import Goal
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.region import Region
from battlemap.rules.war.map_editing import region_of
from battlemap.rules.war.roster import COUNTS, Unit
from battlemap.rules.war.state import Army, Battle, Place, Road, War


@dataclass(frozen=True)
class WarView:
    """`units` are the armies. One whose figures are `veiled` has no roster."""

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
    veiled: frozenset[str] = frozenset()
    goals: tuple[Goal, ...] = ()


def view_of(war: War) -> WarView:
    return WarView(
        *(war.day, war.sides, region_of(war), war.places, war.roads, war.armies),
        *(tuple(war.meetings), tuple(war.battles.values()), war.image, war.frame),
    )


def public_view(
    war: War, ours: Collection[str], *, enemy_figures: bool, withheld: Collection[str] = ()
) -> WarView:
    """Without the enemy's secret armies, what those have taken, or where its armies are bound."""
    armies, veiled = {}, set()
    for key, army in war.armies.items():
        if key in withheld or not army.on_map or (army.secret and army.side not in ours):
            continue
        if army.side not in ours:
            army = replace(
                army, way=army.way[: not army.at], behind=None if army.at else army.behind, own_pace=None
            )
            if not enemy_figures:
                army = replace(army, units=(), engines=(), heroes=())
                veiled.add(key)
        armies[key] = army
    places = {}
    for key, place in war.places.items():
        holder = place.holder if place.holder in ours else place.known_holder
        places[key] = Place(key, place.name, place.position, holder, holder, icon=place.icon)
    battles = tuple(replace(each, scenario="", seed=0) for each in war.battles.values())
    meetings = tuple(war.meetings) if war.day else ()
    return replace(
        view_of(war),
        places=places,
        units=armies,
        battles=battles,
        meetings=meetings,
        veiled=frozenset(veiled),
    )


def whereabouts(army: Army, places: dict[str, Place]) -> str:
    here, goal = (
        mid_sentence(places[key].name) if key else "" for key in (army.at, army.way and army.way[-1])
    )
    return f"At {here}" + f", bound for {goal}" * bool(goal) if here else f"On the road to {goal}"


def report(war: War) -> Json:
    def counts(owner: Army | Unit) -> Json:
        return {which: owner.count(which) for which in COUNTS}

    return {
        "day": war.day,
        "meetings": war.meetings,
        "places": {key: {"name": each.name, "holder": each.holder} for key, each in war.places.items()},
        "armies": {
            key: {
                "name": army.name,
                "side": army.side,
                "at": army.at,
                "to": army.way[-1] if army.way else None,
                "secret": army.secret,
            }
            | counts(army)
            | {
                "units": {
                    unit.id: {"name": unit.name, "record": unit.record.text} | counts(unit)
                    for unit in army.units
                }
            }
            | {
                "machines": [each.id for each in army.engines],
                "heroes": {each.id: each.status for each in army.heroes},
            }
            for key, army in war.armies.items()
        },
        "battles": {
            key: {k: getattr(each, k) for k in ("name", "at", "day", "way", "winner")}
            for key, each in war.battles.items()
        },
        "raised": war.raised,
    }
