"""Whether a stored battle agrees with itself."""

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.story.objectives import is_whole
from battlemap.rules.locations.model.state import ENEMY, PARTY, LocationBattle, Phase
from battlemap.rules.locations.turns.after_battle import REMNANTS
from battlemap.rules.locations.turns.story import STORY


def check(battle: LocationBattle) -> None:
    units, places, book, turn = battle.units, battle.region.locations, battle.book, battle.turn
    whole = (
        set(battle.sides) == {PARTY, ENEMY}
        and battle.play
        and turn.phase in (Phase.FINAL, *battle.phases)
        and all(set(route.between) <= places.keys() for route in battle.region.routes)
        and all(
            key == unit.id
            and unit.at in places
            and unit.side in battle.sides
            and unit.type in book.unit_types
            and (unit.survivors is None or unit.survivors in REMNANTS)
            and all(other in units and key in units[other].engaged for other in unit.engaged)
            for key, unit in battle.everyone.items()
        )
        and all(hero.at in (None, *places) and hero.unit in (None, *units) for hero in battle.party.values())
        and all(
            scene.at in (None, *places) and set(scene.pcs) <= battle.party.keys() for scene in turn.scenes
        )
        and {*battle.queue, *battle.struck, *battle.seen_events, *(s.event for s in turn.scenes)}
        <= book.events.keys()
        and {*battle.seen_twists, *(s.twist for s in turn.scenes if s.twist)} <= book.twists.keys()
        and all(each.event in book.events for each in battle.planned)
        and all(is_whole(each, STORY.names(battle)) for each in battle.plot.objectives)
        and set(turn.lost) <= units.keys()
    )
    if not whole:
        raise BadInput("its units, locations and events do not agree")
