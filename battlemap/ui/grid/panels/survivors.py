"""The survivors of a grid battle, as the table at its end shows them."""

from battlemap.drawing.grid.looks import look_of
from battlemap.drawing.tokens import plain_look
from battlemap.rules.grid.combat.survivors import ZOMBIES_A_POINT, Survivors, troops
from battlemap.rules.grid.views.gm import GridView
from battlemap.rules.grid.views.losses import Account, accounts_of
from battlemap.ui.play.victory_panel import SurvivorsRow, SurvivorsTable

_COLUMNS = ("Fate", "BR", "Standing", "Escaped", "Survivors")


def _counts(groups: list[Survivors]) -> tuple[str, ...]:
    if not groups:
        return ("–",) * 3
    standing, escaped = sum(group.standing for group in groups), sum(group.escaped for group in groups)
    return f"{standing:,}", f"{escaped:,}", f"{standing + escaped:,}/{sum(group.count for group in groups):,}"


def _row(account: Account) -> SurvivorsRow:
    shown, groups = account.shown, account.groups
    unit = shown.unit
    tip = "\n".join(
        f"{g.creature}: {g.standing} standing and {g.escaped} escaped, of {g.count}" for g in groups
    ) + (f"\nAnd {unit.raised * ZOMBIES_A_POINT} zombies" if unit.raised and account.br else "")
    return SurvivorsRow(
        look_of(shown),
        unit.name,
        (account.fate, f"{account.br}/{account.starting}", *_counts(troops(groups))),
        tip,
    )


def survivors_table(view: GridView) -> SurvivorsTable:
    rows = []
    for side in sorted(view.sides.values(), key=lambda side: side.id not in view.winners):
        units = accounts_of(view, side.id)
        br = f"{sum(each.br for each in units)}/{sum(each.starting for each in units)}"
        groups = [group for each in units for group in troops(each.groups)]
        rows += [
            SurvivorsRow(plain_look(side, side.emblem), side.name, ("", br, *_counts(groups)), heading=True),
            *map(_row, units),
        ]
    winners = [view.sides[side] for side in view.winners] if view.winners or view.over else None
    return SurvivorsTable(winners, "A tenth of the lost escape.", _COLUMNS, rows)
