"""How a location battle is shown and told."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from battlemap.narration.locations import animation, at_the_table, wording
from battlemap.narration.locations.players import LocationOnlookers
from battlemap.narration.locations.story import LocationStoryteller
from battlemap.narration.locations.summary import summary
from battlemap.narration.presenter import Presenter
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.objectives import scores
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
    Spotlight,
    showing,
)
from battlemap.rules.locations.model.state import PARTY, Climax, LocationBattle, Pc, Phase
from battlemap.rules.locations.orders import Aimed, Move, UnitOrder
from battlemap.rules.locations.spotlight.scenes import counters, stage_words
from battlemap.rules.locations.spotlight.wording import stakes
from battlemap.rules.locations.system import LocationRules
from battlemap.rules.locations.turns.options import objection
from battlemap.rules.locations.views import players
from battlemap.rules.locations.views.gm import LocationView, view_of
from battlemap.rules.locations.views.losses import unit_row
from battlemap.rules.locations.views.printed_cards import unit_card
from battlemap.rules.locations.views.secrets import (
    event_key,
    scenes_by_key,
    spotlights_over,
    without_unrevealed,
)

_UNIT_COMBAT = frozenset({"shoot", "attack", "hasten", "engage", "move", "pass"})
_SPOTLIGHT = frozenset({"event", "twist", "tally", "outcome", "tolls", "show-scene", "scene-round"})


class LocationPresenter(Presenter[LocationBattle]):
    chapter = "Turn"
    turn_enders = frozenset({"next"})
    plays = _UNIT_COMBAT | _SPOTLIGHT | {"start", "next", "confront", "reroll", "finish"}
    wordings = wording.words
    onlookers = LocationOnlookers
    storyteller = LocationStoryteller()
    animate = staticmethod(animation.cues)
    summary = staticmethod(summary)

    def gm_sight(self, state: LocationBattle) -> Sight:
        view = view_of(state)
        return Sight(
            **_common(view),
            own=frozenset(view.units),
            party=at_the_table.party(state),
            spotlight=_spotlight(state, scenes_by_key(state)),
            handout=showing(state),
        )

    def players_view(self, state: LocationBattle, audience: Audience) -> PlayersView:
        state = without_unrevealed(state, audience)
        state = replace(state, party={key: pc for key, pc in state.party.items() if not state.is_unknown(pc)})
        view, ours = players.public_view(state, audience), players.own_sides(audience)
        sides = {key: shown.unit.side for key, shown in (view.units | view.reserves).items()}
        # The scenes that the GM is still vetting are left out.
        scenes = tuple(each for each in state.turn.scenes if not each.veiled)
        vetted = replace(state, turn=replace(state.turn, scenes=scenes))
        return PlayersView(
            **_common(view),
            party=at_the_table.party(state),
            veiled=frozenset(key for key, side in sides.items() if players.is_veiled(side, audience)),
            own=frozenset(key for key, side in sides.items() if side in ours),
            spotlight=_spotlight(vetted, audience.revealed),
            handout=showing(state),
        )

    def audience_by(self, state: Callable[[], LocationBattle], audience: Audience) -> Audience:
        return replace(audience, bygone=spotlights_over(state()))

    def hand(self, state: LocationBattle, audience: Audience) -> Hand | None:
        return at_the_table.hand(state, players.own_sides(audience))

    def known(self, state: LocationBattle, audience: Audience, order: Order) -> LocationBattle | None:
        """Return the battle for an order of unit combat, which has no secrets, and None for any other."""
        return state if isinstance(order, UnitOrder) and order.do in _UNIT_COMBAT else None

    def preview(self, known: LocationBattle, audience: Audience, order: Order) -> Preview | None:
        if not isinstance(order, Aimed | Move) or objection(known, order):
            return None
        return Preview(order.unit, target=order.target if isinstance(order, Aimed) else order.to)

    def sheets(self, sight: Sight) -> list[PrintedCard]:
        view: LocationView = sight.map
        cards = [unit_card(shown) for key, shown in view.units.items() if key not in sight.veiled]
        waiting = (shown for key, shown in view.reserves.items() if key not in sight.veiled)
        return [*cards, *(unit_card(shown, reserve=True) for shown in waiting)]

    def ledger(self, sight: Sight) -> Ledger:
        view: LocationView = sight.map
        heroes = [
            (view.sides[PARTY].name, hero.name, "PC", hero.outcome, None, None, None, None)
            for hero in view.battle.party.values()
        ]
        columns = ("Side", "Name", "Type", "Fate", "Heads", "Survivors", "Surviving %", "Advancement")
        reserves = (unit_row(shown, reserve=True) for shown in view.reserves.values())
        return Ledger(columns, (*heroes, *map(unit_row, view.units.values()), *reserves))


def _common(view: LocationView) -> dict[str, Any]:
    """Return the fields that the GM's sight and the players' view share."""
    battle, standings = view.battle, []
    for side in view.sides.values():
        if units := [shown.unit for shown in view.units.values() if shown.unit.side == side.id]:
            standings.append(SideStrength(side, (sum(unit.on_field for unit in units), len(units)), "units"))
    return {
        "mode": "locations",
        "name": battle.name,
        "chapter": f"Turn {battle.turn.number}" if battle.started else "The set-up",
        "progress": LocationRules().progress(battle),
        "round": battle.turn.number if battle.started else 0,
        "ended": battle.verdict is not None or battle.turn.phase is Phase.FINAL,
        "map": view,
        "sides": view.sides,
        "standings": tuple(standings),
        "acting": _acting(view),
        "upcoming": at_the_table.upcoming(view),
        "pieces": frozenset(view.units),
        "scores": (
            f"Event Points {battle.event_points}",
            f"Victory Points {battle.victory_points}",
            *scores(battle.plot, [each.objective for each in view.goals], view.sides, "turn"),
        ),
        "goals": tuple(goal.text for goal in view.goals),
    }


def _acting(view: LocationView) -> tuple[Span, ...]:
    """Say which phase it is, and whose go."""
    battle = view.battle
    if not battle.started or battle.verdict or battle.turn.phase is Phase.FINAL:
        return ()
    if battle.turn.phase is Phase.SPOTLIGHT:
        return (Span("Party Spotlight"),)
    phase = f"{battle.turn.phase.label} phase"
    return (
        (Span(f"{phase}: "), Span(mid_sentence(view.sides[view.up].name), view.up))
        if view.up
        else (Span(phase),)
    )


def _climax(battle: LocationBattle, climax: Climax) -> Spotlight:
    place, stage = battle.region.locations.get(climax.at or ""), battle.turn.stage
    heading = "The Final Confrontation" + (f" · {place.name}" if place else "")
    party = tuple(hero.name for hero in battle.party.values() if hero.fate is Fate.WELL)
    counters = (f"Stage {stage - 1}",) if stage > 1 else ()
    return Spotlight(
        heading, climax.foe, "crown", stage_words(battle), party, counters=counters, picture=climax.picture
    )


def _spotlight(battle: LocationBattle, revealed: Collection[str]) -> Spotlight | None:
    """Return the scene that is being played, with its consequences if its key is among those `revealed`."""
    turn = battle.turn
    if battle.climax and turn.stage and not battle.verdict:
        return _climax(battle, battle.climax)
    if turn.phase is not Phase.SPOTLIGHT or not turn.scenes or battle.verdict:
        return None
    scene = turn.scenes[-1]
    event = battle.book.events[scene.event]
    parts = ("Critical Event", scene.at and battle.region[scene.at].name, scene.outcome)
    cast = [battle.party[pc] for pc in scene.pcs]
    lines = list(zip(("PCs", "Units"), stakes(event), strict=True))
    if scene.settled:
        lines[:1] = [(hero.name, _cost(hero, turn.number, event.name)) for hero in cast]
    return Spotlight(
        heading=" · ".join(part for part in parts if part),
        title=event.name,
        icon=event.icon,
        scene=scene.words or event.scene,
        cast=tuple(hero.name for hero in cast),
        key=event_key(battle),
        successes=(scene.successes, event.challenge) if event.challenge else None,
        failures=(scene.failures, battle.house_rules.challenge_failures) if event.challenge else None,
        consequences=tuple(line for line in lines if line[1] and event_key(battle) in revealed),
        skills=event.tests,
        counters=counters(battle),
        veiled=any(key not in revealed for key in scenes_by_key(battle)),
    )


def _cost(hero: Pc, turn: int, event: str) -> str:
    """Say what one event of this turn cost a PC."""
    return (
        ", ".join(each.text for each in hero.costs if (each.turn, each.source) == (turn, event)) or "unharmed"
    )
