"""A location battle's report as lines and a table, for the command line."""

from fractions import Fraction

from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.odds import percent
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Cell, Ledger
from battlemap.rules.locations.spotlight.wording import range_text

_HEADINGS = (
    "Unit",
    "Side",
    "Type",
    "At",
    "Armour",
    "Move",
    "Morale",
    "Range",
    "Footing",
    "State",
    "Advancements",
)


def summary(report: Json) -> list[str | Ledger]:
    rows = tuple(_row(*each) for each in report["units"].items())
    rows += tuple(_row(key, unit | {"status": "reserve"}) for key, unit in report["reserves"].items())
    table = [Ledger(_HEADINGS, rows)] if rows else []
    return [_standing(report), *map(_scene, report["events"]), *table, *map(_hero, report["party"].values())]


def _standing(report: Json) -> str:
    points = f"Event Points {report['event_points']}, Victory Points {report['victory_points']}"
    if report["over"] or report["phase"] == "final-confrontation":
        return points
    chance = percent(Fraction(report["final_confrontation"]))
    phase = report["phase"] + (f", {report['up']} to act" if report["up"] else "")
    return f"Phase: {phase}. {points}. Final Confrontation this turn: {chance}"


def _scene(scene: Json) -> str:
    place = f" at {scene['at']}" if scene["at"] else ""
    counted = scene["successes"] or scene["failures"]
    tally = f" (successes {scene['successes']}, failures {scene['failures']})" if counted else ""
    return f"Event: {scene['event']}{place}, {scene['outcome'] or 'being played'}{tally}"


def _hero(hero: Json) -> str:
    costs = "".join(f"; {cost['text']}" for cost in hero["costs"])
    return f"{hero['name']}, level {hero['level']}: {hero['fate']}{costs}"


def _row(key: str, unit: Json) -> tuple[Cell, ...]:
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
