"""How a war is shown and told."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from battlemap.narration.players import Onlookers
from battlemap.narration.presenter import HeldBattle, Presenter
from battlemap.narration.war import wording
from battlemap.rules.armies.troop import ON_THE_ROSTER
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Event
from battlemap.rules.core.names import counted, listing
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import (
    NO_SIDE,
    Audience,
    Cell,
    Companion,
    Ledger,
    PlayersView,
    SideStrength,
    Sight,
    Span,
    showing,
)
from battlemap.rules.war.events import BattleDecided, DayCame
from battlemap.rules.war.fighting.line_up import sides_in_the_battle
from battlemap.rules.war.record import Record
from battlemap.rules.war.state import Fought, War, Way
from battlemap.rules.war.views import WarView, public_view, view_of, whereabouts

E = TypeVar("E", bound=Event)


class WarOnlookers(Onlookers):
    figures = ("heads",)

    @cached_property
    def sides(self) -> Collection[str]:
        return cast("War", self.after()).with_allies(self.audience.sides) if self.audience.sides else ()

    def redacted(self, event: E, *, veiled: bool) -> E:
        if isinstance(event, BattleDecided):
            costs = tuple(each for each in event.costs if not self.is_veiled(each.side.id))
            event = replace(event, costs=costs)
        return super().redacted(event, veiled=veiled)


class WarPresenter(Presenter[War]):
    chapter = "Day"
    turn_enders = frozenset({"advance"})
    plays = frozenset({"start", "march", "advance", "fight", "settle", "tell", "withdraw", "result"})
    wordings = wording.words
    onlookers = WarOnlookers

    def gm_sight(self, state: War) -> Sight:
        return Sight(**_common(state, view_of(state), state.sides))

    def players_view(self, state: War, audience: Audience) -> PlayersView:
        ours = state.with_allies(audience.sides)
        view = public_view(state, ours, enemy_figures=audience.enemy_figures, withheld=audience.withheld)
        return PlayersView(**_common(state, view, ours))

    def round_after(self, number: int, events: Sequence[Event]) -> int:
        return next((each.day for each in events if isinstance(each, DayCame)), number)

    def inner_battles(self, state: War) -> list[HeldBattle]:
        return [
            HeldBattle(each.key, f"Day {each.day}: {each.name}", bool(each.winner), each.way is Way.TOLD)
            for each in state.battles.values()
        ]

    def audience_within(self, state: War, key: str, audience: Audience) -> Audience:
        line_up = next((each.line_up for each in state.battles.values() if each.key == key), None)
        ours = state.with_allies(audience.sides)
        if line_up and line_up.place.mode is Fought.LOCATIONS:
            # Its party's side is theirs by default only if the party has a PC.
            played = [army.side for army in line_up.armies if any(hero.player for hero in army.heroes)]
            ours = sides_in_the_battle(line_up, ours or {*played} & {*line_up.camps[0]}) or NO_SIDE
        return Audience(ours if line_up else NO_SIDE, audience.enemy_figures)

    def summary(self, report: Json) -> list[str | Ledger]:
        rows = tuple(
            (
                key,
                army["side"],
                army["at"] or "on a road",
                army["to"],
                *(army[which] for which in ON_THE_ROSTER),
            )
            for key, army in report["armies"].items()
        )
        table = Ledger(("Army", "Side", "At", "Bound for", *map(str.capitalize, ON_THE_ROSTER)), rows)
        places = listing(report["meetings"])
        return [table, f"Enemies face each other at {places}."] if places else [table]

    def ledger(self, sight: Sight) -> Ledger:
        view: WarView = sight.map
        rows: Iterable[tuple[Cell, ...]] = (
            (
                view.sides[army.side].name,
                unit.name,
                army.name,
                *(unit.count(which) for which in ON_THE_ROSTER),
                view.records.get(unit.id, Record()).text,
            )
            for army in view.units.values()
            for unit in army.units
        )
        return Ledger(("Side", "Name", "Army", *map(str.capitalize, ON_THE_ROSTER), "Record"), tuple(rows))


def _standing(view: WarView, side: str) -> SideStrength:
    armies = [army for army in view.units.values() if army.side == side]
    fit = sum(army.count() for army in armies)
    whole = sum(army.count(which) for army in armies for which in ON_THE_ROSTER)
    known = None if any(army.id in view.veiled for army in armies) else (fit, whole)
    return SideStrength(view.sides[side], known, "fit", heads=known)


def _party(view: WarView) -> Iterator[Companion]:
    for army in view.units.values():
        for hero in (each for each in army.heroes if each.player):
            down = hero.fate is not Fate.WELL
            record, harm = view.records.get(hero.id, Record()), hero.lasting_harm
            unheaded = army.id in view.unheaded and not army.at
            state = (
                hero.fate.label
                if down
                else harm or ("On the road" if unheaded else whereabouts(army, view.places))
            )
            fought = f"Fought in {counted(record.battles, 'battle')}" if record.battles else ""
            deeds = ". ".join(filter(None, (fought, *record.deeds, harm and f"Lasting harm: {harm}")))
            yield Companion(hero.id, hero.name, hero.player, state, down=down, deeds=deeds)


def _common(war: War, view: WarView, ours: Collection[str]) -> dict[str, Any]:
    chapter = f"Day {view.day}" if view.day else "The set-up"
    present = {army.side for army in view.units.values()}
    places = listing(view.places[key].name for key in view.meetings)
    return {
        "mode": "war",
        "name": war.name,
        "chapter": chapter,
        "progress": chapter if view.day else "Not started",
        "round": view.day,
        "map": view,
        "sides": view.sides,
        "standings": tuple(_standing(view, side) for side in view.sides if side in present),
        "acting": (Span(f"Battle at {places}"),) if places else (),
        "pieces": frozenset(view.units),
        "veiled": view.veiled,
        "own": frozenset(key for key, army in view.units.items() if army.side in ours),
        "party": tuple(_party(view)),
        "handout": showing(war),
    }
