"""A grid battle as sights, cards and a table of losses."""

from collections.abc import Iterable
from typing import Any

from battlemap.rules.core.log import Entry, Span
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.sides import Emblem, Side
from battlemap.rules.core.sight import Audience, Cell, Ledger, PlayersView, Sheet, Sight, Standing
from battlemap.rules.grid import players
from battlemap.rules.grid.casualties import survivors
from battlemap.rules.grid.phrasing import plain_language
from battlemap.rules.grid.state import GridBattle
from battlemap.rules.grid.timed import describe
from battlemap.rules.grid.view import AbilityView, GridView, MachineView, UnitView, view_of
from battlemap.rules.grid.vocabulary import Holder

_NOBODY = Side("", "Nobody's", "#6B5F4A", Emblem.TOWER)


class GridTeller:
    chapter = "Round"
    turn_enders = frozenset({"end"})
    players_log = staticmethod(players.public_log)

    def gm_sight(self, state: GridBattle) -> Sight:
        return Sight(**_common(view_of(state), {"", *state.sides}, set()))

    def players_view(self, state: GridBattle, audience: Audience) -> PlayersView:
        ours, veiled = players.own_sides(state, audience), players.veiled_sides(state, audience)
        return PlayersView(**_common(players.public_view(state, audience), ours, veiled))

    def is_big(self, entry: Entry) -> bool:
        fell = entry.kind == "commander" and entry.title.endswith(" fell")
        return fell or entry.kind in ("destroyed", "rout", "victory", "breach", "ambush")

    def sheets(self, sight: Sight) -> list[Sheet]:
        view: GridView = sight.map
        units = [shown for key, shown in view.units.items() if key not in sight.veiled]
        sheets = [sheet for shown in units for sheet in (_unit_sheet(shown), *_commander_sheets(shown))]
        # A wall is many sections, and nobody is handed one.
        machines = [m for key, m in view.machines.items() if key not in sight.veiled and not m.machine.wall]
        return [*sheets, *map(_machine_sheet, machines)]

    def ledger(self, sight: Sight) -> Ledger:
        view: GridView = sight.map
        sides = list(view.sides)
        units = sorted(view.units.values(), key=lambda shown: sides.index(shown.side.id))
        columns = ("Side", "Name", "Fate", "Starting BR", "BR", "Heads", "Standing", "Escaped", "Lost")
        rows = [_row(shown, shown.unit.id in sight.veiled) for shown in units]
        machines = [m for m in view.machines.values() if not (m.machine.wall and m.machine.on_field)]
        return Ledger(columns, (*rows, *map(_machine_row, machines)))


def _common(view: GridView, own_sides: set[str], veiled_sides: set[str]) -> dict[str, Any]:
    owners = {key: shown.side.id for key, shown in view.units.items()}
    owners |= {key: shown.machine.side for key, shown in view.machines.items()}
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
        "pieces": frozenset(owners),
        "veiled": frozenset(key for key, side in owners.items() if side in veiled_sides),
        "own": frozenset(key for key, side in owners.items() if side in own_sides),
    }


def _ability_lines(abilities: Iterable[AbilityView], *holders: Holder) -> list[tuple[str, str]]:
    held = [each.ability for each in abilities if not holders or each.ability.holder in holders]
    return [(ability.name, plain_language(ability)) for ability in held]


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
        ("Mans", shown.machine.name if shown.machine else ""),
        *_ability_lines(shown.abilities, Holder.UNIT),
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
    abilities = _ability_lines(shown.abilities, Holder.COMMANDER)
    if not commander or not (commander.name or abilities):
        return []
    figures = (
        ("Charisma", signed(commander.charisma)),
        ("Strength", signed(commander.strength)),
        ("Stealthy", "yes" if commander.stealthy else "no"),
    )
    lines = (("Leads", shown.unit.name), *abilities)
    subtitle = f"Commander · {shown.side.name}"
    return [Sheet(shown.unit.id, shown.side, commander.title, subtitle, figures, lines, "commander")]


def _machine_sheet(shown: MachineView) -> Sheet:
    machine, side = shown.machine, shown.side or _NOBODY
    figures = [("Hit points", f"{machine.hp}/{machine.full_hp}"), ("AC", str(machine.ac))]
    figures.append(("Speed", str(machine.speed)))
    if machine.range is not None:
        figures += [("Range", str(machine.range)), ("To hit", signed(machine.bonus))]
        figures += [("Damage", machine.damage or "none"), ("Casualties", machine.casualties)]
    lines = [
        ("Now", ", ".join([*shown.conditions, *["flammable"] * machine.flammable]).replace("-", " ")),
        *_ability_lines(shown.abilities),
        ("GM's notes", machine.notes),
    ]
    held, track = tuple(line for line in lines if line[1]), (machine.hp, machine.full_hp)
    subtitle = f"{machine.kind.label} · {side.name}"
    return Sheet(machine.id, side, machine.name, subtitle, tuple(figures), held, track=track)


def _machine_row(shown: MachineView) -> tuple[Cell, ...]:
    fate = "Standing" if shown.machine.on_field else "Destroyed"
    return ((shown.side or _NOBODY).name, shown.machine.name, fate, *[None] * 6)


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
