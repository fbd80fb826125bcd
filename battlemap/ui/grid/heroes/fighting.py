"""A hero's fight: what it would come to, and asking for the player's damage."""

from battlemap.rules.core.modifiers import total
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.effects.harm import fight_casualties, ranks_of
from battlemap.rules.grid.hero_orders import Fight
from battlemap.rules.grid.magic.feature_wording import feature_text, uses_text
from battlemap.rules.grid.magic.preview import outlook_of
from battlemap.rules.grid.magic.wording import outlook_text
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.traits import regenerates
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.features import fight_bonus
from battlemap.tactics.grid.heroes.feature_use import going_with
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.deed_offer import Offer
from battlemap.ui.play.total_picker import Totals
from battlemap.ui.widgets.forms import Form


def _armour(table: GridTable, target: Unit) -> str:
    creature = ranks_of(target, table.battle.house_rules)[0].creature
    return f"AC {creature.armour_class}{' (assumed)' if creature.assumed else ''}"


def _result(table: GridTable, hero: Hero, target: Unit, damage: int) -> str:
    counts_as = damage and damage + total(fight_bonus(table, hero))
    outlook = outlook_of(target, fight_casualties(target, table.battle.house_rules, counts_as))
    loss, heads = outlook_text(outlook, target) if outlook.exact else ("no casualties", "")
    counted = heads and (target.hp or (outlook.heads and target.card.groups))
    return f"{damage} damage: {loss}{f', {heads}' if counted else ''}"


def forecast(table: GridTable, hero: Hero, target: Unit) -> str:
    """Word the target's AC, and what the hero's usual damage would do to it."""
    return f"{_armour(table, target)} · {_result(table, hero, target, hero.damage)}"


def ask_damage(gm_map: GridMap, order: Order) -> None:
    """Ask for the damage of a fight that the rules allow. One click on a number strikes."""
    assert isinstance(order, Fight)
    table = gm_map.planner.table
    hero, target = table.hero(order.hero), table[order.target]
    who = f"{hero.player} rolls" if hero.player else "You roll"
    intro = [f"{who} one ordinary round of attacks against {_armour(table, target)}"]
    intro += [each.text for each in Offer(gm_map, order).remarks]
    form = Form(gm_map.canvas, f"{hero.name} fights {target.short_name}", f"{'. '.join(intro)}.")

    def strike(damage: int) -> None:
        values = form.values()
        gm_map.game.give(
            order.model_copy(update=values | {"damage": damage, "use": tuple(values.get("use", ()))})
        )

    form.derive(Fight, hero)
    form.field("damage", "Damage dealt")
    if regenerates(target.card, table.battle.house_rules):
        form.field("burns", "With fire or acid")
    if offered := {each.id: each for each in going_with(table, order)}:
        names = {key: ", ".join(filter(None, [e.name, uses_text(e, hero)])) for key, e in offered.items()}
        # Those that cost nothing start ticked.
        ticked = [key for key, each in offered.items() if key in order.use or not uses_text(each, hero)]
        form.checks("use", "With", names, ticked, tips={k: feature_text(e, hero) for k, e in offered.items()})
    # Only a great monster takes a very large damage in full.
    totals = range(120 if target.card.great_monster else 60)
    form.place(Totals(form, totals, lambda damage: form.conclude(lambda: strike(damage))))
    form.remark(lambda values: _result(table, hero, target, values["damage"]))
    form.offer("Strike", lambda values: strike(values["damage"]))
