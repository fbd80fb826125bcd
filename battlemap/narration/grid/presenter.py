"""How a grid battle is shown and told."""

from collections.abc import Sequence
from typing import Any

from battlemap.narration.grid import animation, at_the_table, duel, wording
from battlemap.narration.grid.players import GridOnlookers
from battlemap.narration.grid.story import GridStoryteller
from battlemap.narration.grid.summary import summary
from battlemap.narration.presenter import Presenter
from battlemap.rules.core.events import Event
from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.schema import Order
from battlemap.rules.core.views import (
    Audience,
    Hand,
    Ledger,
    PlayersView,
    Preview,
    PrintedCard,
    SideStrength,
    Sight,
    Span,
    showing,
)
from battlemap.rules.grid.events import SpellCast
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.rulebook import PLAYS
from battlemap.rules.grid.turns import victory
from battlemap.rules.grid.views import players
from battlemap.rules.grid.views.gm import GridView, view_of
from battlemap.rules.grid.views.losses import accounts_of, hero_row, machine_row, unit_row
from battlemap.rules.grid.views.printed_cards import commander_cards, hero_card, machine_card, unit_card
from battlemap.rules.grid.views.secrets import known_to


class GridPresenter(Presenter[GridBattle]):
    turn_enders = frozenset({"end"})
    plays = PLAYS
    wordings = wording.words
    onlookers = GridOnlookers
    storyteller = GridStoryteller()
    animate = staticmethod(animation.cues)
    summary = staticmethod(summary)

    def gm_sight(self, state: GridBattle) -> Sight:
        return Sight(**_common(view_of(state), {"", *state.sides}, set()), handout=showing(state))

    def players_view(self, state: GridBattle, audience: Audience) -> PlayersView:
        ours, veiled = players.own_sides(state, audience), players.veiled_sides(state, audience)
        return PlayersView(
            **_common(players.public_view(state, audience), ours, veiled), handout=showing(state)
        )

    def pieces(self, sight: Sight) -> frozenset[str]:
        return sight.pieces.union(sight.map.markers)

    def hand(self, state: GridBattle, audience: Audience) -> Hand | None:
        if not state.turn.round or victory.outcome(state):
            return None
        known = known_to(state, players.own_sides(state, audience))
        return at_the_table.hand(players.with_first_turn(state, known), players.veiled_sides(state, audience))

    def known(self, state: GridBattle, audience: Audience, order: Order) -> GridBattle | None:
        return known_to(state, players.own_sides(state, audience)) if order.do in PLAYS else None

    def cause_of_roll(self, events: Sequence[Event], sight: Sight) -> str:
        cast = next((each for each in reversed(events) if isinstance(each, SpellCast)), None)
        return cast.name if cast and cast.who and cast.who.id in sight.pieces - sight.own else ""

    def preview(self, known: GridBattle, audience: Audience, order: Order) -> Preview | None:
        return at_the_table.preview(known, players.veiled_sides(known, audience), order)

    def sheets(self, sight: Sight) -> list[PrintedCard]:
        view: GridView = sight.map
        units = [shown for key, shown in view.units.items() if key not in sight.veiled]
        sheets = [sheet for shown in units for sheet in (unit_card(shown), *commander_cards(shown))]
        # A wall is many sections, and nobody is handed one.
        machines = [m for key, m in view.machines.items() if key not in sight.veiled and not m.machine.wall]
        names = {key: shown.unit.name for key, shown in view.units.items()}
        known = (each for key, each in view.heroes.items() if key not in sight.veiled)
        heroes = (each for each in known if each.hero.player or each.hero.id in sight.own)
        return [
            *(hero_card(h, names.get(h.hero.unit or "", "")) for h in heroes),
            *sheets,
            *map(machine_card, machines),
        ]

    def ledger(self, sight: Sight) -> Ledger:
        view: GridView = sight.map
        columns = ("Side", "Name", "Fate", "Starting BR", "BR", "Heads", "Standing", "Escaped", "Lost")
        rows = [
            unit_row(side.name, each, each.shown.unit.id in sight.veiled)
            for side in view.sides.values()
            for each in accounts_of(view, side.id)
        ]
        machines = [m for m in view.machines.values() if not (m.machine.wall and m.machine.on_field)]
        return Ledger(columns, (*rows, *map(hero_row, view.heroes.values()), *map(machine_row, machines)))


def _common(view: GridView, own_sides: set[str], veiled_sides: set[str]) -> dict[str, Any]:
    """Return the fields that the GM's sight and the players' view share."""
    owners = {key: shown.side.id for key, shown in view.units.items()}
    owners |= {key: shown.machine.side for key, shown in view.machines.items()}
    owners |= {key: shown.side.id for key, shown in view.heroes.items()}
    chapter = f"Round {view.turn.round}" if view.turn.round else "The set-up"
    ending = f"Won by {mid_sentence(view.sides[view.winner].name)}" if view.winner else "Drawn"
    up = view.active.unit if view.active else view.active_hero.hero if view.active_hero else None
    active = None if view.over else up
    # The champion whom the players are fighting has no figures, so they get no card of them.
    called = view.heroes.get(view.duel.champion) if view.duel and not view.duel.figures else None
    foe = {called.hero.id} if called and not called.hero.player else set()
    return {
        "mode": "grid",
        "name": view.name,
        "chapter": chapter,
        "progress": ending if view.over and view.turn.round else chapter,
        "round": view.turn.round,
        "ended": view.over and view.turn.round > 0,
        "map": view,
        "sides": view.sides,
        "standings": tuple(
            SideStrength(
                each.side,
                None if each.side.id in veiled_sides else (each.br, each.starting),
                "BR",
                each.reserve,
                at_the_table.heads_of(accounts),
                None if each.side.id in veiled_sides else at_the_table.lost_by(accounts),
            )
            for each in view.strengths
            for accounts in [accounts_of(view, each.side.id)]
        ),
        "acting": (Span(active.name, active.side), Span(" to act")) if active else (),
        "ringed": (active.id,) if active else (),
        "upcoming": at_the_table.upcoming(view),
        "party": at_the_table.party(view, veiled_sides),
        "goals": tuple(goal.text for goal in view.goals),
        "scores": view.scores,
        "duel": duel.scene(view),
        "pieces": frozenset(owners),
        "veiled": frozenset(key for key, side in owners.items() if side in veiled_sides) | foe,
        "own": frozenset(key for key, side in owners.items() if side in own_sides),
    }
