"""Settling a battle of a war by one play-out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from battlemap.controller.controller import Controller
from battlemap.controller.store import Store
from battlemap.controller.systems import rule_system
from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.armies.outcome import has_one_army_left
from battlemap.rules.armies.result import Played, PlayedStep
from battlemap.rules.core.events import Event
from battlemap.rules.core.schema import Library, Order
from battlemap.rules.war.fighting.line_up import leader_of, sides_in_the_battle
from battlemap.rules.war.state import LineUp
from battlemap.rules.war.table import Staff
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.playout import Ending, PlayOut
from battlemap.tactics.review import doer_of, played_so_far
from battlemap.tactics.workers import Trial


class _Recorded(PlayOut):
    """A play-out that keeps its steps."""

    quiet = False
    steps: list[PlayedStep]

    def note(self, order: Order, events: Sequence[Event], before: AnyBattle) -> None:
        self.steps.append(PlayedStep(doer_of(vars(order)), events, lambda: before))


@dataclass(frozen=True, kw_only=True)
class SettlingTrial(Trial):
    """A forecast that names each play-out's winner as settling the battle would."""

    line_up: LineUp

    def ending_of(self, play: PlayOut) -> Ending:
        play.until = has_one_army_left
        ending = play.finish(self.rounds)
        (winner,) = sides_in_the_battle(self.line_up, leader_of(self.line_up, play.battle)[:1])
        return replace(ending, winner=winner, at_limit=False)


def play_out(mode: str, so_far: Played, seed: int) -> Played:
    """Play a battle on to its end with the autopilot."""
    play = _Recorded(rule_system(mode), pilot_for(mode, seed), so_far.last, seed)
    play.steps, play.until = list(so_far.steps), has_one_army_left
    play.finish()
    return replace(so_far, last=play.battle, steps=play.steps, roll=play.dice.roll)


def staff_with(library: Library) -> Staff:
    """Give the war's rules the autopilot, and a way to read the battles in its file."""

    def review(store: Store) -> tuple[Played, int]:
        return played_so_far(Controller(store, library), with_deeds=True), store.head.cursor

    return Staff(library, play_out, review)
