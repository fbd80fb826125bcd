"""Beginning each of a hero's deeds, and a unit's power: a tool to aim it, and a form where one is needed."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import within
from battlemap.rules.core.modifiers import net_edge, total
from battlemap.rules.core.odds import percent
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.schema import Order
from battlemap.rules.core.system import Json
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.combat.morale import PASS_MARK, morale_modifiers
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.heroes.sally_planner import planner_for
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play import deeds
from battlemap.rules.grid.spellcasting import repeats
from battlemap.ui.grid.heroes import challenging, fighting
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from battlemap.ui.grid.heroes.dragging import go_and_join
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.aiming import PickingTarget
from battlemap.ui.play.gm_map import step_from
from battlemap.ui.widgets.forms import Form, Values

_REWARDS = {
    "wound": "A wound to a unit",
    "modify": "A modifier to a unit's attacks, for a round",
    "morale-check": "A retreat check",
    "damage": "Damage to a machine or a wall",
    "heal": "Healing, such as a potion",
    "": "Nothing that the app counts",
}


def cast(gm_map: GridMap, hero: Hero, spell: Spell) -> None:
    """Start aiming a spell. If it is being aimed already, go on to the next slot up."""
    if spell.reaction:
        gm_map.game.complain(
            f"{spell.name} takes no deed. You are asked when an enemy casts within its range"
        )
        return
    if spell.revives:
        _pick_the_dead(gm_map, hero, spell)
        return
    tool, again = gm_map.canvas.tool, repeats.slot_held(gm_map.planner.table, hero.id, spell) is not None
    # A later strike, which takes no slot, comes first.
    free = [0] * again + [n for n, left in enumerate(hero.slots, 1) if left and n >= spell.level > 0]
    held = tool.keys.get("slot", 0) if isinstance(tool, AimingSpell) and tool.spell == spell else None
    slot = step_from(held, free) if free else None
    keys: Json = {"do": "cast", "hero": hero.id, "spell": spell.id} | ({"slot": slot} if slot else {})
    title = f"{spell.name}, {ordinal(slot)} level" if slot else spell.name + ", again" * again
    advice = "Choose it again for a higher slot" if len(free) > 1 else ""
    gm_map.canvas.start_tool(AimingSpell(gm_map, spell, title, keys, deeds.aim_spell, advice))


def _pick_the_dead(gm_map: GridMap, hero: Hero, spell: Spell) -> None:
    """Ask whom the spell is to bring back, as the dead are not on the map."""
    fallen = (each for each in gm_map.battle.heroes.values() if each.fate in (Fate.DEAD, Fate.LEFT_FOR_DEAD))
    if not (dead := {each.id: each.name for each in fallen}):
        gm_map.game.complain(f"{spell.name} is for a hero who is dead, and none is")
        return
    form = Form(gm_map.canvas, spell.name, f"{hero.name} must be able to get to where they fell.")
    form.choice("target", "On", dead)
    keys = {"hero": hero.id, "spell": spell.id, "sally": True}
    form.offer("Cast", lambda values: gm_map.game.submit("cast", **keys, **values))


def _pick_unit(
    gm_map: GridMap,
    hero: Hero,
    keys: Json,
    result: Callable[[Any], str],
    take: Callable[[Any], object] | None = None,
) -> None:
    """Let the GM point at the unit for a hero's order. `result` words what would come of it."""
    key = "unit" if keys["do"] == "join" else "target"

    def order_for(piece: Piece) -> Order | None:
        if not isinstance(piece, Unit):
            return None
        return gm_map.game.controller.read(keys | {"hero": hero.id, key: piece.id})

    gm_map.canvas.start_tool(PickingTarget(gm_map, hero, keys["do"].capitalize(), order_for, result, take))


def fight(gm_map: GridMap, hero: Hero, use: Sequence[str] = ()) -> None:
    result = partial(fighting.forecast, gm_map.planner.table, hero)
    _pick_unit(
        gm_map,
        hero,
        {"do": "fight", "damage": hero.damage, "use": use},
        result,
        partial(fighting.ask_damage, gm_map),
    )


def hearten(gm_map: GridMap, hero: Hero) -> None:
    def result(unit: Unit) -> str:
        modifiers = morale_modifiers(gm_map.planner.table, unit, hero)
        roll = Roll((20,), "", edge=net_edge(modifiers), needed=PASS_MARK - total(modifiers))
        gain = "stops routing" if unit.routing else "gains a level of morale"
        return f"{percent(roll.chance() or Fraction())} that it {gain}"

    _pick_unit(gm_map, hero, {"do": "hearten"}, result)


def challenge(gm_map: GridMap, hero: Hero) -> None:
    result = partial(challenging.forecast, gm_map.planner.table, hero)
    _pick_unit(gm_map, hero, {"do": "challenge"}, result, partial(challenging.call_out, gm_map))


def join_or_leave(gm_map: GridMap, hero: Hero) -> None:
    if hero.unit:
        gm_map.game.order("leave", hero=hero.id)
    elif (home := gm_map.planner.table.home_of(hero)) and planner_for(gm_map.planner.table, hero).way_to(
        home
    ):
        gm_map.game.attempt(lambda: go_and_join(gm_map, hero, home))
    else:
        _pick_unit(gm_map, hero, {"do": "join"}, lambda _: "They ride with it, and act in its turn")


def _reward(values: Values, piece: Piece | Hero) -> Json | None:
    kind, name = values["reward"], values["why"] or "A stunt"
    if isinstance(piece, Unit | Hero) == (kind == "damage"):
        return None
    own: dict[str, Json] = {
        "modify": {"name": name, "stat": "attack", "amount": values["modifier"], "rounds": 1},
        "morale-check": {"failure": "rout"},
        "heal": {"amount": values["healing"]},
    }
    whom = "units" if isinstance(piece, Unit | Hero) else "machines"
    return {"do": kind, whom: [piece.id], "why": name} | own.get(kind, {"amount": values["amount"]})


def stunt(gm_map: GridMap, hero: Hero) -> None:
    form = Form(gm_map.canvas, f"A stunt by {hero.name}", "Anything else that the player thinks of.")
    form.derive(hero_orders.Stunt)
    form.field("why", "What they try", hint="such as: cuts the portcullis rope")
    form.field("dc", "DC", value=15)
    form.field("bonus", "Their bonus", value=hero.proficiency + 3)
    form.choice("reward", "If it works", _REWARDS)
    form.text("amount", "Hit points", "10d6")
    form.number("modifier", "Modifier", -2, -20, 20)
    table = gm_map.planner.table
    friends = (
        each for each in table.heroes.values() if table.is_present(each) and not table.hostile(hero, each)
    )
    # The fallen come first, and then the worst hurt.
    needy = sorted(friends, key=lambda each: (each.fighting, (each.hp or 0) - (each.full_hp or 0)))
    form.choice("healed", "Heals", {each.id: each.name for each in needy} | {"": "A unit, in BR"})
    form.text("healing", "Healing", "2d4+2")
    form.enable("healed", "reward", ["heal"])
    form.enable("healing", "reward", ["heal"])
    form.enable("amount", "reward", ["wound", "damage"])
    form.enable("modifier", "reward", ["modify"])

    def chance(values: Values) -> str:
        return f"{percent(Fraction(max(0, min(20, 21 + values['bonus'] - values['dc'])), 20))} to succeed"

    def submit(values: Values) -> None:
        keys = {"do": "stunt", "hero": hero.id} | {key: values[key] for key in ("why", "dc", "bonus")}

        def at(piece: Piece) -> Order | None:
            reward = _reward(values, piece)
            return gm_map.game.controller.read(keys | {"reward": [reward]}) if reward else None

        if not values["reward"]:
            gm_map.game.submit(**keys, reward=[])
            return
        with within(dice := "healing" if values["reward"] == "heal" else "amount"):
            parse_dice(values[dice])
        if values["reward"] == "heal" and values["healed"]:
            gm_map.game.submit(**keys, reward=[_reward(values, table.hero(values["healed"]))])
            return
        gm_map.game.require_free()
        gm_map.canvas.start_tool(
            PickingTarget(gm_map, hero, values["why"] or "Stunt", at, lambda _: chance(values))
        )

    form.remark(chance)
    form.offer("Go on", submit)
