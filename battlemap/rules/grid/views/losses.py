"""The table of a grid battle's losses and survivors."""

from battlemap.rules.core.views import Cell
from battlemap.rules.grid.combat.survivors import troops
from battlemap.rules.grid.views.gm import HeroView, MachineView, UnitView
from battlemap.rules.grid.views.printed_cards import NOBODY


def machine_row(shown: MachineView) -> tuple[Cell, ...]:
    fate = "Standing" if shown.machine.on_field else "Destroyed"
    return ((shown.side or NOBODY).name, shown.machine.name, fate, *[None] * 6)


def hero_row(shown: HeroView) -> tuple[Cell, ...]:
    return (shown.side.name, shown.hero.name, shown.hero.fate.status_label, *[None] * 6)


def unit_row(shown: UnitView, veiled: bool) -> tuple[Cell, ...]:
    unit = shown.unit
    known = (shown.side.name, unit.name, unit.status.label)
    if veiled:
        return (*known, *[None] * 6)
    groups = troops(shown.survivors)
    heads, standing, escaped = (
        sum(getattr(g, key) for g in groups) for key in ("count", "standing", "escaped")
    )
    counts = (heads, standing, escaped, heads - standing - escaped) if groups else (None,) * 4
    return (*known, unit.card.br, unit.br, *counts)
