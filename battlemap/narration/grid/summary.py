"""A grid battle's report as a table, for the command line."""

from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Cell, Ledger


def summary(report: Json) -> list[str | Ledger]:
    headings = ("Unit", "Side", "BR", "Mod", "DR", "Speed", "Init", "Morale", "At", "State", "Survivors")
    units = (_row(key, report["units"][key], report) for key in report["order"] if key in report["units"])
    heroes = tuple(_hero(key, hero, report) for key, hero in report.get("heroes", {}).items())
    tables = [Ledger(("Hero", "Side", "With", "At", "HP", "Slots", "State"), heroes)] if heroes else []
    return [Ledger(headings, tuple(units)), *tables, *([_duel(report["duel"])] if report.get("duel") else [])]


def _duel(duel: Json) -> str:
    foe, heroes = duel["foe"], ", ".join(duel["heroes"]) or "nobody"
    figures = f"AC {foe['ac']}, {foe['hp']} of {foe['full_hp']} hit points"
    return f"Duel, round {duel['round']} of {duel['rounds']}: {heroes} against {foe['name']} ({figures})"


def _hero(key: str, hero: Json, report: Json) -> tuple[Cell, ...]:
    name, at = f"{key} (active)" if key == report["active"] else key, f"{hero['at'][0]},{hero['at'][1]}"
    return name, hero["side"], hero["unit"], at, hero["hp"], "/".join(map(str, hero["slots"])), hero["status"]


def _row(key: str, unit: Json, report: Json) -> tuple[Cell, ...]:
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
