"""Ending conditions: as their time runs out, as their caster's concentration fails, or at the GM's word."""

from collections.abc import Sequence

from battlemap.rules.core.common_events import ModifierEnded
from battlemap.rules.core.events import Event
from battlemap.rules.core.frozen import evolve
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.conditions.entering import stand_in_areas
from battlemap.rules.grid.definitions.conditions import what_follows
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects.carrying_out import carry_out_all
from battlemap.rules.grid.effects.delivery import delivery_of
from battlemap.rules.grid.effects.events import ConditionEnded, HindranceEnded, SpellEnded
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.table import GridTable, box_of


def start_turn(table: GridTable, active: str) -> None:
    """End the conditions whose rounds are up, and queue what the rest do to whoever's turn it is."""
    end(table, [each for each in table.conditions if _is_over(table, each, active)], early=False)
    table.then(stand_in_areas, active)
    table.then(_deny_action, active)


def _deny_action(table: GridTable, active: str) -> None:
    if any(each.on == active and each.rules.no_action for each in table.conditions):
        table.note_turn(active, acted=True)


def _is_over(table: GridTable, condition: Condition, active: str) -> bool:
    if condition.until is None or condition.until > table.turn.round:
        return False
    order, marker = table.battle.order, condition.until_turn
    if hero := table.heroes.get(marker or ""):
        marker = hero.unit or hero.id
    if condition.until < table.turn.round or marker not in order:
        return True
    # The unit whose turn marks the end may have fallen; its place in the order still counts.
    return order.index(marker) <= order.index(active)


def end_turn(table: GridTable) -> None:
    """Count the turn that has just ended against the conditions of those who acted in it."""
    acted = (table.turn.active, *table.turn.heroes)
    end(table, [each for each in table.conditions if each.on in acted and _got_out(table, each)], early=True)
    if counting := [each for each in table.conditions if each.turns and each.on in acted]:
        end(table, [each for each in counting if each.turns == 1], early=False)
        table.conditions = tuple(
            evolve(each, {"turns": each.turns - 1}) if each in counting else each for each in table.conditions
        )


def _got_out(table: GridTable, condition: Condition) -> bool:
    """Return whether a lasting area laid the condition, and its bearer is no longer in that."""
    areas = [cells_of(area_now(table, each)) for each in table.areas() if each.holds(condition)]
    return bool(areas) and not any(cells.count(box_of(table.actor(condition.on))) for cells in areas)


def end_concentration(table: GridTable, caster: str) -> None:
    end(
        table, [each for each in table.conditions if each.concentration and each.source == caster], early=True
    )


def end_with_the_fallen(table: GridTable) -> None:
    """End the concentration of every caster who is down, destroyed or gone, and such a hero's own rage."""
    for caster in dict.fromkeys(each.source for each in table.conditions if each.concentration):
        if not (table.heroes[caster].fighting if caster in table.heroes else table[caster].on_field):
            end_concentration(table, caster)
    own = (each for each in table.conditions if each.on == each.source and each.on in table.heroes)
    end(table, [each for each in own if not table.heroes[each.on].fighting], early=True)


def end(table: GridTable, over: Sequence[Condition], *, early: bool) -> None:
    """Take these off the field, tell of each once, and queue whatever their ending does."""
    if not over:
        return
    over = [*over, *(each for each in table.conditions if each.on and any(area.holds(each) for area in over))]
    table.conditions = tuple(each for each in table.conditions if each not in over)
    for event in dict.fromkeys(_ending(table, each, early) for each in over):
        if event:
            table.record(event)
    for each in over:
        if each.rules.holds_temp_hp and each.on in table.heroes:
            table.change_hero(each.on, temp_hp=0)
        hook = each.rules.on_breaking if early else each.rules.on_running_out
        if follows := what_follows(hook, each.effect):
            delivery = delivery_of(table, each)._replace(name=f"The end of {each.name}")
            delivery = delivery._replace(target=each.on, area=None) if each.on else delivery
            carry_out_all(table, follows, delivery)
            triggers.answer_later(table)


def _ending(table: GridTable, condition: Condition, early: bool) -> Event | None:
    """Return the event that tells of the end. Some kinds have events of their own, which scripts read."""
    kind, name, about = condition.kind, condition.name, condition.on or condition.source
    if kind in ("lasting", "wall") or not about:
        # A wall that has stood its time is there for good.
        return SpellEnded(name, early) if early or kind != "wall" else None
    who = table.who(table.bearer(about))
    if kind == "modifier":
        return ModifierEnded(who, name)
    if not condition.rules.ended or (condition.on in table.battle.units and not table[about].on_field):
        return None
    return HindranceEnded(who, name) if kind == "hindered" else ConditionEnded(who, kind, name)
