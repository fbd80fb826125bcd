"""A war that begins with a battle's survivors."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import networkx as nx

from battlemap.rules.armies.fielding import settings_of
from battlemap.rules.armies.force import Force, together
from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.armies.muster import for_a_roster
from battlemap.rules.armies.next_battle import survivors_by_side
from battlemap.rules.armies.outcome import winner_of
from battlemap.rules.armies.result import BattleResult, Played
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.locations.model.layout import lay_out
from battlemap.rules.locations.model.region import Landmark
from battlemap.rules.locations.model.state import LocationBattle
from battlemap.rules.locations.scenario.writing import written_book
from battlemap.rules.locations.system import LocationRules
from battlemap.rules.war.record import Record
from battlemap.rules.war.scenario_text import to_json
from battlemap.rules.war.state import Army, Fought, Place, Road, War, unseen_army

# The days from each camp to the old field.
_MARCH = 2


def war_after(played: Played, name: str, sides: Collection[str], library: Library) -> War:
    """Make each side's survivors an army in a camp of its own, a march from the field."""
    battle, (forces, result) = played.last, survivors_by_side(played, sides, library)
    mode = Fought.GRID if isinstance(battle, GridBattle) else Fought.LOCATIONS
    camps = {side: f"{side}-camp" for side in forces}
    graph: nx.Graph[str] = nx.star_graph(["field", *camps.values()])
    positions = lay_out(graph, {})
    places = {"field": Place("field", "The old field", positions["field"], mode=mode, icon=Landmark.FIELDS)}
    armies = {}
    for side, force in forces.items():
        own, key = battle.sides[side].name, camps[side]
        camp = Place(key, f"Camp of {mid_sentence(own)}"[:100], positions[key], mode=mode, icon=Landmark.CAMP)
        places[key] = replace(camp, holder=side, known_holder=side)
        members = force.with_troops(for_a_roster).members
        unseen = [each for each in members if each.id in result.unseen]
        if (seen := [each for each in members if each.id not in result.unseen]) or not unseen:
            armies[f"{side}-army"] = Army(f"{side}-army", own, side, key).with_members(seen)
        if unseen:
            surprise = any(result.unseen[each.id] for each in unseen)
            army = unseen_army(f"{side}-reserves", battle.sides[side], key, surprise=surprise)
            armies[army.id] = army.with_members(unseen)
    book = result.book.needed_by(together(armies.values()), library)
    return War(
        name,
        battle.sides,
        alliances=battle.alliances if isinstance(battle, GridBattle) else (),
        places=places,
        roads=tuple(Road(("field", key), _MARCH) for key in camps.values()),
        armies=armies,
        records=_records(battle, forces, result),
        every_battle={mode: to_json(_settings(battle, library), {})},
        book=result.book | book,
    )


def _records(battle: AnyBattle, forces: Mapping[str, Force], result: BattleResult) -> dict[str, Record]:
    """Begin each troop's and hero's record with a battle that has been won, on the day before the war."""
    if not (winner := winner_of(battle)):
        return {}
    allies = battle.armies if isinstance(battle, GridBattle) else {side: side for side in battle.sides}
    return {
        each.id: Record(
            battles=1,
            lost=each.count("dead") if isinstance(each, Troop) else 0,
            felled=result.felled.get(each.id, 0),
            deeds=(f"{battle.name}: {result.deeds[each.id]}",) if result.deeds.get(each.id) else (),
            spirit=1 if allies[side] == allies[winner] else -1,
        )
        for side, force in forces.items()
        for each in force.members
        if not isinstance(each, Machine)
    }


def _settings(battle: AnyBattle, library: Library) -> Json:
    """Return the keys that a battle hands on to a war's battles: its rules, who rolls, and its own events."""
    keys = settings_of(battle)
    # A scale suits one battle's armies, and the war's battles are fitted instead.
    keys.get("house_rules", {}).pop("scale", None)
    # Earlier releases saved porous walls unasked, so only a battle with walls has a say in the war's.
    if not isinstance(battle, LocationBattle) and not any(each.wall for each in battle.machines.values()):
        keys.get("house_rules", {}).pop("walls", None)
    if isinstance(battle, LocationBattle):
        usual = LocationRules().set_up({"mode": "locations"}, library).book
        changed = (
            kind
            for kind in ("events", "twists", "perils")
            if getattr(battle.book, kind) != getattr(usual, kind)
        )
        keys |= {kind: written_book(battle)[kind] for kind in changed}
    return filled(keys)
