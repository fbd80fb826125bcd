"""Reports for people to read. Users' text is never taken as markup."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich import box
from rich.console import Console
from rich.table import Table

from battlemap.controller.systems import presenter_for
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.odds import percent
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Ledger


def _console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    if not console.is_terminal:
        console.width = 200
    return console


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    return table


def battle(report: Json) -> None:
    console = _console()
    for line in report["log"]:
        console.print(line)
    console.print(f"{chr(10) if report['log'] else ''}{report['name']}: {report['progress']}", style="bold")
    for part in presenter_for(report["mode"]).summary(report):
        if isinstance(part, Ledger):
            console.print(_table(part.columns, part.rows), soft_wrap=False)
        else:
            console.print(part)
    for warning in report["warnings"]:
        console.print(f"Warning: {warning}", style="yellow")
    if report["waiting"]:
        console.print(f"Waiting for: {report['waiting']}")
    if refused := report["refused"]:
        console.print(f"Order #{refused['order'] + 1} was refused: {refused['reason']}", style="red")
    if left := {die: faces for die, faces in report["dice_left"].items() if faces}:
        console.print("Dice not used: " + "; ".join(f"{die} {faces}" for die, faces in left.items()))


def odds(report: Json, title: str) -> None:
    rows = []
    for key, value in report.items():
        label = key.replace("_", " ").capitalize()
        if isinstance(value, dict):
            rows += [(f"{label}: {n}", percent(Fraction(chance)), chance) for n, chance in value.items()]
        elif isinstance(value, str):
            rows.append((label, percent(Fraction(value)), value))
    console = _console()
    console.print(title if report["exact"] else f"{title} (an estimate)", style="bold")
    console.print(_table(("Outcome", "Chance", "Fraction"), rows), soft_wrap=False)


def bestiary(creatures: list[Json], notice: str) -> None:
    headings = ("Creature", "CR", "Size", "Speed", "Dex", "Stealth", "Perception", "Passive", "Range")
    rows = (
        (
            each["name"],
            each["cr"],
            each["size"],
            f"{each['speed']}{', flies' if each['flying'] else ''}",
            signed(each["dexterity"]),
            None if each["stealth"] is None else signed(each["stealth"]),
            signed(each["perception"]),
            each["passive_perception"],
            each["range"],
        )
        for each in creatures
    )
    console = _console()
    console.print(_table(headings, rows), soft_wrap=False)
    console.print(notice)
