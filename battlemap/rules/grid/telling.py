"""A grid battle as sights, cards and a table of losses."""

from typing import Any

from battlemap.rules.core.log import Entry, Span
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.sight import Audience, Cell, Ledger, PlayersView, Sheet, Sight, Standing
from battlemap.rules.grid import players
from battlemap.rules.grid.casualties import survivors
from battlemap.rules.grid.rulings import describe
from battlemap.rules.grid.state import GridBattle
from battlemap.rules.grid.view import GridView, UnitView, view_of


class GridTeller:
    chapter = "Round"
    turn_enders = frozenset({"end"})
    players_log = staticmethod(players.public_log)

    def gm_sight(self, state: GridBattle) -> Sight:
        view = view_of(state)
        return Sight(**_common(view, set()), own=frozenset(view.units))

    def players_view(self, state: GridBattle, audience: Audience) -> PlayersView:
        view = view_of(state)
        return PlayersView(**_common(view, set()), own=frozenset(view.units))

    def is_big(self, entry: Entry) -> bool:
        fell = entry.kind == "commander" and entry.title.endswith(" fell")
        return fell or entry.kind in ("destroyed", "rout", "victory")

    def sheets(self, sight: Sight) -> list[Sheet]:
        view: GridView = sight.map
        units = [shown for key, shown in view.units.items() if key not in sight.veiled]
        return [sheet for shown in units for sheet in (_unit_sheet(shown), *_commander_sheets(shown))]

    def ledger(self, sight: Sight) -> Ledger:
        view: GridView = sight.map
        sides = list(view.sides)
        units = sorted(view.units.values(), key=lambda shown: sides.index(shown.side.id))
        columns = ("Side", "Name", "Fate", "Starting BR", "BR", "Heads", "Standing", "Escaped", "Lost")
        return Ledger(columns, tuple(_row(shown, shown.unit.id in sight.veiled) for shown in units))


def _common(view: GridView, veiled_sides: set[str]) -> dict[str, Any]:
    chapter = f"Round {view.turn.round}" if view.turn.round else "The set-up"
    ending = f"Won by {view.sides[view.winner].name}" if view.winner else "Drawn"
    active = None if view.over else view.active
    return {
        "mode": "grid",
        "name": view.name,
        "chapter": chapter,
        "progress": ending if view.over and view.turn.round else chapter,
        "map": view,
        "sides": view.sides,
        "standings": tuple(
            Standing(each.side, None if each.side.id in veiled_sides else (each.br, each.starting), "BR")
            for each in view.strengths
        ),
        "acting": (Span(active.unit.name, active.side.id), Span(" to act")) if active else (),
        "ringed": (active.unit.id,) if active else (),
        "pieces": frozenset(view.units),
        "veiled": frozenset(key for key, shown in view.units.items() if shown.side.id in veiled_sides),
    }


def _unit_sheet(shown: UnitView) -> Sheet:
    unit, card = shown.unit, shown.unit.card
    figures = (
        ("BR", f"{unit.br}/{card.br}"),
        ("Attack", signed(shown.attack)),
        ("DR", str(shown.dr)),
        ("Speed", str(shown.speed)),
        ("Range", str(shown.range)),
        ("Initiative", signed(shown.initiative)),
        ("Stealth", signed(shown.stealth)),
        ("Perception", signed(card.perception)),
        ("Passive", str(card.passive_perception)),
        ("Morale", signed(shown.morale.modifier)),
    )
    lines = [
        ("Creatures", ", ".join(f"{group.count} × {group.creature.name}" for group in card.groups)),
        ("Commander", unit.commander.title if unit.commander else "None"),
        (
            "Now",
            ", ".join([shown.morale.label + " morale", *(c.replace("-", " ") for c in shown.conditions)]),
        ),
        *((effect.name, describe(effect)) for effect in shown.effects),
        ("Player", unit.player),
        ("GM's notes", card.notes),
    ]
    kinds = ", ".join([*(kind.label for kind in card.types), *["flying"] * card.flying])
    subtitle = " · ".join([kinds, shown.side.name, *[unit.status.label] * (not unit.fighting)])
    held = tuple(line for line in lines if line[1])
    return Sheet(unit.id, shown.side, unit.name, subtitle, figures, held, track=(unit.br, card.br))


def _commander_sheets(shown: UnitView) -> list[Sheet]:
    commander = shown.unit.commander
    if not commander or not commander.name:
        return []
    figures = (
        ("Charisma", signed(commander.charisma)),
        ("Strength", signed(commander.strength)),
        ("Stealthy", "yes" if commander.stealthy else "no"),
    )
    lines = (("Leads", shown.unit.name),)
    subtitle = f"Commander · {shown.side.name}"
    return [Sheet(shown.unit.id, shown.side, commander.name, subtitle, figures, lines, "commander")]


def _row(shown: UnitView, veiled: bool) -> tuple[Cell, ...]:
    unit = shown.unit
    known = (shown.side.name, unit.name, unit.status.label)
    if veiled:
        return (*known, *[None] * 6)
    groups = survivors(unit)
    heads, standing, escaped = (
        sum(getattr(g, key) for g in groups) for key in ("count", "standing", "escaped")
    )
    counts = (heads, standing, escaped, heads - standing - escaped) if groups else (None,) * 4
    return (*known, unit.card.br, unit.br, *counts)
