"""Putting conditions on the field."""

from collections.abc import Iterable

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.grid.definitions.conditions import CONDITIONS, kind_laid_by
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.effects.events import ConditionLaid, HazardLaid, ModifierLaid
from battlemap.rules.grid.model.condition import Condition, named_modifier
from battlemap.rules.grid.model.table import GridTable


def round_after(table: GridTable, rounds: int | None) -> int | None:
    """Return the round in which something that lasts so long ends, if it is laid now."""
    return rounds and max(1, table.turn.round) + rounds


def condition_from(table: GridTable, effect: Effect, delivery: Delivery, on: str = "") -> Condition:
    """Return the condition that the effect lays: on that bearer, or on the area if there is none."""
    kind, until = kind_laid_by(effect), round_after(table, effect.rounds)
    rules, clock = CONDITIONS[kind], delivery.user if until else None
    common: dict[str, object] = {"source": delivery.user or "", "concentration": delivery.concentration}
    common |= {"until": until, "until_turn": clock, "slot": delivery.slot}
    if effect.stat:
        modifier = Modifier.rolling(delivery.name, effect.dice(delivery.upcast), effect.edge)
        return evolve(named_modifier(on, effect.stat, modifier, effect.only_if), common)
    # The turn that its bearer is in does not count.
    under_way = (on == table.turn.active or on in table.turn.heroes) and not delivery.as_turn_starts
    turns = rules.turns + under_way if rules.turns and on and not until else 0
    laid = Condition(kind, delivery.name, on, turns=turns, only_if=effect.only_if)
    if rules.on_ground or rules.on_running_out or rules.on_breaking:
        kept = effect.model_copy(update={"dc": effect.dc or delivery.dc}) if effect.save else effect
        laid = evolve(laid, {"effect": kept, "upcast": delivery.upcast, "spared_side": delivery.spared_side})
        laid = evolve(laid, {"magical": delivery.magical})
    return evolve(laid, common if on else common | {"area": delivery.area})


def put(table: GridTable, condition: Condition) -> None:
    """Add the condition without a word. It renews one of its name in the same place, and never stacks."""
    same = _identity(condition)
    table.conditions = (*(each for each in table.conditions if _identity(each) != same), condition)


def note_struck(table: GridTable, area: Condition, keys: Iterable[str]) -> None:
    """Note that a lasting area has had its one blow of this round at these pieces."""
    table.turn = evolve(table.turn, {"entered": (*table.turn.entered, *((area.key, key) for key in keys))})


def _identity(each: Condition) -> tuple[object, ...]:
    stat = each.adjustment and each.adjustment.stat
    return each.kind, each.on, each.box, each.area, fold(each.name), stat, each.only_if


def lay(table: GridTable, condition: Condition, by: str = "") -> None:
    """Add the condition and tell of it. For one on the ground, `by` is the unit in whose front it lies."""
    if by and condition in table.conditions:
        return
    put(table, condition)
    who = table.who(table.bearer(by or condition.on))
    if change := condition.adjustment:
        modifier = change.named(condition.name)
        table.record(ModifierLaid(who, modifier, change.stat, condition.only_if, condition.until))
    elif condition.kind == "hazard":
        table.record(HazardLaid(who, condition.name))
    else:
        table.record(ConditionLaid(who, condition.kind, condition.name, condition.until))
