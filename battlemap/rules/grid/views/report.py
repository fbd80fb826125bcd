"""A grid battle and its odds as the command line reports them."""

from fractions import Fraction

from battlemap.rules.core.odds import finish
from battlemap.rules.core.system import Json
from battlemap.rules.grid.attacks.odds import attack_odds, attack_table
from battlemap.rules.grid.combat.survivors import ZOMBIES_A_POINT
from battlemap.rules.grid.derived.features import uses_left
from battlemap.rules.grid.magic.powers import slots_left
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.turns.story import STORY
from battlemap.rules.grid.views.duel import duel_report
from battlemap.rules.grid.views.gm import GridView, HeroView, MachineView, UnitView, view_of

_OF_A_GROUP = ("creature", "count", "standing", "escaped")


def report(battle: GridBattle) -> Json:
    view = view_of(battle)
    return {
        "round": view.turn.round,
        "active": view.turn.active,
        "order": list(view.order),
        "over": view.over,
        "winner": view.winner,
        "winners": list(view.winners),
        "units": {key: _unit(view, shown) for key, shown in view.units.items()},
        "machines": {key: _machine(shown) for key, shown in view.machines.items()},
        "heroes": {key: _hero(shown) for key, shown in view.heroes.items()},
        "lasting": [each.name for each in view.lasting],
        "markers": {
            key: {"name": m.name, "at": list(m.at), "unit": m.unit} for key, m in view.markers.items()
        },
        "interlude": view.interlude.round if view.interlude else None,
        "duel": duel_report(view.duel),
        "objective": next((goal.text for goal in view.goals if goal.objective.main), None),
        **STORY.story_report(battle),
    }


def _unit(view: GridView, shown: UnitView) -> Json:
    unit, left = shown.unit, view.movement_left
    groups, abilities = shown.survivors, [each.ability.id for each in shown.abilities]
    return {
        "name": unit.name,
        "side": unit.side,
        "types": list(unit.card.types),
        "br": unit.br,
        "starting_br": unit.card.br,
        "book_br": unit.card.book,
        "hp": shown.hp[0] if shown.hp else None,
        "full_hp": shown.hp[1] if shown.hp else None,
        "modifier": shown.modifier,
        "dr": shown.dr,
        "space": shown.space,
        "speed": shown.speed,
        "flying": unit.card.flying,
        "initiative": shown.initiative,
        "stealth": shown.stealth,
        "perception": unit.card.perception,
        "passive_perception": unit.card.passive_perception,
        "range": shown.range,
        "morale": shown.morale,
        "status": unit.status,
        "conditions": list(shown.conditions),
        "at": list(unit.at),
        "facing": unit.facing,
        "movement_left": (int(left) if left == int(left) else left) if unit.id == view.turn.active else None,
        "survivors": sum(group.total for group in groups),
        "groups": [{key: getattr(group, key) for key in _OF_A_GROUP} for group in groups],
        "zombies": unit.raised * ZOMBIES_A_POINT,
        "abilities": list(dict.fromkeys(abilities + [e.ability for e in shown.from_creatures if e.ability])),
        "from_creatures": {each.name: each.why for each in shown.from_creatures},
        "siege_damage": shown.siege_damage,
        "machine": unit.machine,
        "brigade": unit.brigade.name if unit.brigade else None,
        "powers": {each.spell.id: each.waiting or "ready" for each in shown.powers},
        "slots": next((list(slots_left(unit, g.creature)) for g in unit.card.groups if g.creature.slots), []),
    }


def _hero(shown: HeroView) -> Json:
    hero, plain = shown.hero, ("name", "side", "player", "level", "status", "unit", "reserve", "hp")
    lists = {
        "at": hero.at,
        "slots": hero.slots,
        "spells": hero.spells,
        "harm": [cost.text for cost in hero.harm],
    }
    return (
        {key: getattr(hero, key) for key in plain}
        | {key: list(each) for key, each in lists.items()}
        | {"features": {each.id: uses_left(hero, each) for each in shown.features}}
        | {"leads": shown.leads}
    )


def _machine(shown: MachineView) -> Json:
    machine = shown.machine
    return {
        "name": machine.name,
        "kind": machine.kind,
        "side": machine.side or None,
        "hp": machine.hp,
        "full_hp": machine.full_hp,
        "ac": machine.ac,
        "speed": shown.speed,
        "guard": machine.guard,
        "at": list(machine.at),
        "facing": machine.facing,
        "conditions": list(shown.conditions),
        "abilities": [each.ability.id for each in shown.abilities],
    }


def odds_report(battle: GridBattle, attacker: str, target: str) -> Json:
    table, attacker, target = attack_table(battle, attacker, target)
    odds = finish(attack_odds(table, attacker, target))
    return {
        "hit": str(odds.hit),
        "target_destroyed": str(odds.target.destroyed),
        "target_routs": str(odds.target.routs),
        "casualties": _spread(odds.target.casualties),
        "attacker_destroyed": str(odds.attacker.destroyed),
        "attacker_routs": str(odds.attacker.routs),
        "attacker_casualties": _spread(odds.attacker.casualties),
        "exact": odds.exact,
    }


def _spread(spread: dict[int, Fraction]) -> dict[str, str]:
    return {str(value): str(chance) for value, chance in spread.items()}
