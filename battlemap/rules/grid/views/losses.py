"""The table of a grid battle's losses and survivors."""

from dataclasses import replace
from typing import NamedTuple

from battlemap.rules.core.views import Cell
from battlemap.rules.grid.combat.survivors import Survivors, troops
from battlemap.rules.grid.views.gm import GridView, HeroView, MachineView, UnitView
from battlemap.rules.grid.views.printed_cards import NOBODY


class Account(NamedTuple):
    """What a unit brought and has left for one side. One that changed sides has an account with each."""

    shown: UnitView
    fate: str
    starting: int
    br: int
    groups: tuple[Survivors, ...]


def accounts_of(view: GridView, side: str) -> list[Account]:
    """List a side's units, and those that lost part of themselves for it before they went over."""
    found = []
    for shown in view.units.values():
        if any(each.kind == "summon" for each in shown.timed):
            continue
        unit, groups = shown.unit, list(shown.survivors)
        for former, lost in unit.losses_elsewhere().items():
            share, part = lost / unit.missing_br, []
            for number, each in enumerate(shown.survivors):
                gone, escaped = int((each.count - each.standing) * share), int(each.escaped * share)
                part.append(replace(each, count=gone, standing=0, escaped=escaped))
                rest = groups[number]
                groups[number] = replace(rest, count=rest.count - gone, escaped=rest.escaped - escaped)
            if former == side:
                found.append(Account(shown, "Went over", unit.brought_for(side), 0, tuple(part)))
        if unit.side == side:
            found.append(Account(shown, unit.status.label, unit.brought_for(side), unit.br, tuple(groups)))
    return found


def machine_row(shown: MachineView) -> tuple[Cell, ...]:
    fate = "Standing" if shown.machine.on_field else "Destroyed"
    return ((shown.side or NOBODY).name, shown.machine.name, fate, *[None] * 6)


def hero_row(shown: HeroView) -> tuple[Cell, ...]:
    return (shown.side.name, shown.hero.name, shown.hero.fate.status_label, *[None] * 6)


def unit_row(side: str, account: Account, veiled: bool) -> tuple[Cell, ...]:
    known = (side, account.shown.unit.name, account.fate)
    if veiled:
        return (*known, *[None] * 6)
    groups = troops(account.groups)
    heads, standing, escaped = (
        sum(getattr(g, key) for g in groups) for key in ("count", "standing", "escaped")
    )
    counts = (heads, standing, escaped, heads - standing - escaped) if groups else (None,) * 4
    return (*known, account.starting, account.br, *counts)
