"""A location battle and its odds as the command line reports them."""

from dataclasses import asdict

from battlemap.rules.core.odds import finish
from battlemap.rules.core.system import Json
from battlemap.rules.locations.combat.odds import attack_odds
from battlemap.rules.locations.model.state import LocationBattle, Pc
from battlemap.rules.locations.turns.after_battle import REMNANTS
from battlemap.rules.locations.turns.story import STORY
from battlemap.rules.locations.views.gm import UnitView, view_of


def report(battle: LocationBattle) -> Json:
    view = view_of(battle)
    return {
        "turn": battle.turn.number,
        "phase": battle.turn.phase,
        "up": view.up,
        "event_points": battle.event_points,
        "victory_points": battle.victory_points,
        "final_confrontation": str(view.outlook.chance),
        "over": battle.verdict is not None,
        "winner": battle.verdict.winner if battle.verdict else None,
        **STORY.story_report(battle),
        "events": [asdict(scene) for scene in battle.turn.scenes],
        "party": {key: _pc(hero) for key, hero in battle.party.items()},
        "units": {key: _unit(shown) for key, shown in view.units.items()},
        "reserves": {
            key: _unit(shown) | {"arrives": shown.unit.arrives} for key, shown in view.reserves.items()
        },
    }


def _pc(pc: Pc) -> Json:
    own = ("id", "name", "level", "at", "unit", "fate", "played", "player")
    costs = [{"turn": cost.turn, "source": cost.source, "text": cost.text} for cost in pc.harm]
    return {key: getattr(pc, key) for key in own} | {"costs": costs}


def _unit(shown: UnitView) -> Json:
    unit = shown.unit
    own = ("name", "side", "type", "status", "at", "footing", "move", "range", "boss")
    return {key: getattr(unit, key) for key in own} | {
        "engaged": list(unit.engaged),
        "armour": shown.armour,
        "morale": shown.morale,
        "advancements": list(unit.advancements),
        "survivors": REMNANTS[unit.survivors].percent if unit.survivors else None,
    }


def odds_report(battle: LocationBattle, attacker: str, target: str) -> Json:
    odds = finish(attack_odds(battle, attacker, target))
    fates = ("target_destroyed", "target_broken", "attacker_destroyed", "attacker_broken", "ambush")
    return {fate: str(getattr(odds, fate)) for fate in fates} | {"exact": odds.exact}
