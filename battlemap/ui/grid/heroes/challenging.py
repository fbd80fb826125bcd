"""Calling out a foe: what the hero would face, and which foe it is where a unit has several."""

from battlemap.rules.grid.duel.challenge import duels_with
from battlemap.rules.grid.effects.foe import foe_in
from battlemap.rules.grid.hero_orders import Challenge
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Form


def _foes(table: GridTable, hero: Hero, unit: Unit) -> dict[str, str]:
    foes = {key: foe_in(table, unit, duel) for key, duel in duels_with(table, unit, hero).items()}
    return {key: f"{foe.name}: AC {foe.ac}, {foe.hp} hp" for key, foe in foes.items()}


def forecast(table: GridTable, hero: Hero, unit: Unit) -> str:
    return f"Ten rounds against {', or '.join(list(_foes(table, hero, unit).values())[:3])}"


def call_out(gm_map: GridMap, order: Challenge) -> None:
    table = gm_map.planner.table
    foes = _foes(table, hero := table.hero(order.hero), table[order.target])
    if len(foes) < 2:
        gm_map.game.do(order)
        return
    form = Form(gm_map.canvas, f"{hero.name} calls out…")
    form.choice("foe", "The foe", foes)
    form.offer("Begin the duel", lambda values: gm_map.game.give(order.model_copy(update=values)))
