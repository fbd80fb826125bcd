"""Reports for people to read. Users' text is never taken as markup."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich import box
from rich.console import Console
from rich.table import Table

from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.odds import percent
from battlemap.rules.core.system import Json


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


def _grid_units(report: Json) -> Table:
    headings = ("Unit", "Side", "BR", "Mod", "DR", "Speed", "Init", "Morale", "At", "State", "Survivors")
    return _table(headings, (_grid_row(key, report["units"][key], report) for key in report["order"]))


def _grid_row(key: str, unit: Json, report: Json) -> Sequence[object]:
    creatures = sum(group["count"] for group in unit["groups"])
    return (
        f"{key} (active)" if key == report["active"] else key,
        unit["side"],
        f"{unit['br']}/{unit['starting_br']}",
        signed(unit["modifier"]),
        unit["dr"],
        unit["speed"],
        signed(unit["initiative"]),
        unit["morale"],
        f"{unit['at'][0]},{unit['at'][1]} {unit['facing'][0].upper()}",
        ", ".join(unit["conditions"]) or unit["status"],
        f"{unit['survivors']}/{creatures}" if creatures else None,
    )


def _location_units(report: Json) -> Table:
    headings = ("Unit", "Side", "Type", "At", "Armour", "Move", "Morale", "Range", "Footing", "State")
    return _table((*headings, "Advancements"), (_location_row(*each) for each in report["units"].items()))


def _location_row(key: str, unit: Json) -> Sequence[object]:
    # Imported here, so that a grid battle's report does not wait for these rules to load.
    from battlemap.rules.locations.spotlight.wording import range_text

    engaged = f", engaged with {', '.join(unit['engaged'])}" if unit["engaged"] else ""
    survivors = "" if unit["survivors"] is None else f", {unit['survivors']}% survive"
    return (
        f"{key} (boss)" if unit["boss"] else key,
        *(unit[each] for each in ("side", "type", "at")),
        unit["armour"] or "none",
        unit["move"],
        unit["morale"],
        None if unit["range"] is None else range_text(unit["range"]),
        signed(unit["footing"]),
        unit["status"] + engaged + survivors,
        ", ".join(unit["advancements"]),
    )


def _print_locations(console: Console, report: Json) -> None:
    points = f"Event Points {report['event_points']}, Victory Points {report['victory_points']}"
    if report["over"] or report["phase"] == "final-confrontation":
        console.print(points)
    else:
        chance = percent(Fraction(report["final_confrontation"]))
        phase = report["phase"] + (f", {report['up']} to act" if report["up"] else "")
        console.print(f"Phase: {phase}. {points}. Final Confrontation this turn: {chance}")
    for scene in report["events"]:
        place = f" at {scene['at']}" if scene["at"] else ""
        counted = scene["successes"] or scene["failures"]
        tally = f" (successes {scene['successes']}, failures {scene['failures']})" if counted else ""
        console.print(f"Event: {scene['event']}{place}, {scene['outcome'] or 'being played'}{tally}")
    if report["units"]:
        console.print(_location_units(report), soft_wrap=False)
    for hero in report["party"].values():
        costs = "".join(f"; {cost['text']}" for cost in hero["costs"])
        console.print(f"{hero['name']}, level {hero['level']}: {hero['fate']}{costs}")


def battle(report: Json) -> None:
    console = _console()
    for line in report["log"]:
        console.print(line)
    console.print(f"{chr(10) if report['log'] else ''}{report['name']}: {report['progress']}", style="bold")
    if report["mode"] == "grid":
        console.print(_grid_units(report), soft_wrap=False)
    else:
        _print_locations(console, report)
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
