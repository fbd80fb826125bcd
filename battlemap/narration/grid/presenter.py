"""A grid battle as sights, cards and a table of losses."""

from typing import Any

from battlemap.narration.log import LogEntry, Span
from battlemap.rules.core.views import Audience, Ledger, PlayersView, PrintedCard, SideStrength, Sight
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.views import players
from battlemap.rules.grid.views.gm import GridView, view_of
from battlemap.rules.grid.views.losses import _machine_row, _row
from battlemap.rules.grid.views.printed_cards import _commander_sheets, _machine_sheet, _unit_sheet


class GridPresenter:
    chapter = "Round"
    turn_enders = frozenset({"end"})
    players_log = staticmethod(players.public_log)

    def gm_sight(self, state: GridBattle) -> Sight:
        return Sight(**_common(view_of(state), {"", *state.sides}, set()))

    def players_view(self, state: GridBattle, audience: Audience) -> PlayersView:
        ours, veiled = players.own_sides(state, audience), players.veiled_sides(state, audience)
        return PlayersView(**_common(players.public_view(state, audience), ours, veiled))

    def is_big(self, entry: LogEntry) -> bool:
        fell = entry.kind == "commander" and entry.title.endswith(" fell")
        return fell or entry.kind in ("destroyed", "rout", "victory", "breach", "ambush")

    def sheets(self, sight: Sight) -> list[PrintedCard]:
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
            SideStrength(each.side, None if each.side.id in veiled_sides else (each.br, each.starting), "BR")
            for each in view.strengths
        ),
        "acting": (Span(active.unit.name, active.side.id), Span(" to act")) if active else (),
        "ringed": (active.unit.id,) if active else (),
        "pieces": frozenset(owners),
        "veiled": frozenset(key for key, side in owners.items() if side in veiled_sides),
        "own": frozenset(key for key, side in owners.items() if side in own_sides),
    }
