"""What `import battlemap` gives a script. Only `Battle.export` loads Qt."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from battlemap.controller.controller import Controller
from battlemap.controller.report import battle_report
from battlemap.controller.script import Script, ScriptPlayer
from battlemap.export.writing import write_export
from battlemap.files import opening
from battlemap.files.library import library
from battlemap.files.safe import where_kept
from battlemap.files.saved.battle_file import BattleFile, InnerBattle
from battlemap.installed_modes import find_mode
from battlemap.rules.core.errors import BadInput, Refusal, SaveFailed
from battlemap.rules.core.events import Event, Who
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import adapter_for, validate
from battlemap.rules.core.sides import find_side
from battlemap.tactics.driver import play_on
from battlemap.tactics.forecast import Forecast
from battlemap.tactics.pilot import ROUND_LIMIT
from battlemap.tactics.workers import MOST_RUNS, USUAL_RUNS, Trial

__all__ = ["BadInput", "Battle", "Event", "Refusal", "SaveFailed", "Step", "Who", "new_battle", "open_battle"]

Json = dict[str, Any]
Dice = Mapping[str, Sequence[int]]


@dataclass(frozen=True, slots=True)
class Step:
    """One order, the events that came of it, and their lines in the GM's log."""

    order: Json
    events: tuple[Event, ...]
    lines: tuple[str, ...]


class Battle:
    """A battle in memory, from `open_battle` or `new_battle`. Only `save` and `export` write a file."""

    def __init__(self, controller: Controller, file: BattleFile) -> None:
        self._open: Controller | None = controller
        self._file = file
        self._inner: dict[str, Battle] = {}

    @property
    def _controller(self) -> Controller:
        if not self._open:
            raise BadInput("the battle has been closed")
        return self._open

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._open = None
        self._file.close()

    def start(self, *, dice: Dice | None = None, choices: Sequence[str] = ()) -> None:
        """Start the battle, unless it has started, and finish any order that was saved while it waited."""
        answerer = self._answerer(dice, choices)
        self._controller.finish_waiting(answerer)
        self._controller.begin(answerer)

    def give(
        self, order: Mapping[str, Any], *, dice: Dice | None = None, choices: Sequence[str] = ()
    ) -> Step:
        """Give an order, written as in a script. A `Refusal` or `BadInput` leaves the battle as it was.

        `dice` holds the faces to use, such as {"d20": [17]}; with none, the app rolls.
        """
        controller = self._controller
        read, before = controller.read(dict(order)), controller.position
        controller.give(read, self._answerer(dice, choices))
        return self._step(before + 1) if controller.position > before else Step(read.written(), (), ())

    def undo(self) -> None:
        self._controller.undo()

    def redo(self) -> None:
        self._controller.redo()

    def legal_orders(self, unit: str | None = None) -> list[Json]:
        """What the rules would let this unit do now, or any unit that may act."""
        controller = self._controller
        orders = () if controller.waiting else controller.system.legal_orders(controller.state, unit)
        return [order.written() for order in orders]

    def autopilot(self, rounds: int = ROUND_LIMIT, *, event_chance: float = 0.5) -> list[str]:
        """Let the autopilot play every unit, to the end or for so many rounds. Returns its reasons."""
        _require_trial(1, rounds, event_chance)
        return play_on(self._controller, rounds, event_chance)

    def battle_at(self, place: str) -> "Battle":
        """Return a war's battle at a place: the one that is being fought there, or else the last one played.

        Its steps are kept in the war. The order `result` enters how it ended.
        """
        inner = find_mode(self._controller.system.mode).battle_at(self._controller, place)
        assert isinstance(inner.store, InnerBattle)
        # Two copies of one battle would each go their own way.
        if not ((known := self._inner.get(inner.store.key)) and known._open):
            self._inner[inner.store.key] = Battle(inner, inner.store)
        return self._inner[inner.store.key]

    def next_battle(self, *, war: bool = False, name: str = "", sides: Sequence[str] = ()) -> "Battle":
        """Return a new battle or a war, not yet started, with the survivors of these sides or else of all."""
        controller = self._controller
        known = controller.state.sides
        chosen = [find_side(side, known) for side in sides] or list(known)
        file = opening.next_battle(controller, "war" if war else controller.system.mode, name, chosen)
        return Battle(Controller(file, library), file)

    def report(self) -> Json:
        """The battle as `battlemap play --json` prints it."""
        return _as_printed(battle_report(self._controller, None, {}))

    def steps(self) -> list[Step]:
        """Every step so far, without those that were undone."""
        return [self._step(position) for position in range(1, self._controller.position + 1)]

    def events(self) -> list[Event]:
        """Every event so far, secret ones too."""
        controller = self._controller
        return [event for at in range(1, controller.position + 1) for event in controller.events(at)]

    def log(self, *, players: bool = False) -> list[str]:
        """The lines of the GM's log, or of the players' version."""
        chronicle = self._controller.chronicle(players=players)
        entries = (entry for at in range(chronicle.last + 1) for entry in chronicle.told(at))
        return [line for entry in entries for line in entry.lines()]

    def odds(self, attacker: str, target: str) -> Json:
        """The odds of an attack, as `battlemap odds --json` prints them."""
        return _as_printed(self._controller.system.odds_report(self._controller.state, attacker, target))

    def forecast(
        self, runs: int = USUAL_RUNS, *, seed: int = 1, rounds: int = ROUND_LIMIT, event_chance: float = 0.5
    ) -> Json:
        """Who wins from here, as `battlemap forecast --json` prints it. It is played in this process."""
        _require_trial(runs, rounds, event_chance)
        trial = Trial(self._controller.system.mode, self._controller.state, runs, seed, rounds, event_chance)
        endings = [ending for _, ending in trial.endings(iter(range(runs)))]
        return _as_printed(Forecast(trial, endings).report())

    def export(
        self,
        path: str | PathLike[str],
        *,
        players: bool = False,
        cards: bool = False,
        width: int | None = None,
    ) -> Path | None:
        """Write a picture, a report, the losses or, with `cards`, cards to print. The suffix says which.

        Returns the copy that is kept of any file that it replaces.
        """
        chronicle = self._controller.chronicle(players=players)
        _, kept = write_export(chronicle, Path(path), cards=cards, width=width)
        _warn([where_kept(kept, Path(path))] if kept else [])
        return kept

    def save(self, path: str | PathLike[str]) -> Path | None:
        """Write the battle and its history as a .battle file. Returns the copy of any file replaced."""
        self._controller.save()
        written = self._file.save_copy(opening.battle_path(path))
        _warn(written.remarks())
        return written.kept

    def _answerer(self, dice: Dice | None, choices: Sequence[str]) -> Answerer:
        keys = {"dice": None if dice is None else dict(dice), "choices": list(choices)}
        return ScriptPlayer(self._controller, validate(adapter_for(Script), keys)).answer

    def _step(self, position: int) -> Step:
        step = self._controller.step(position)
        entries = self._controller.lines(position)
        lines = tuple(line for entry in entries for line in entry.lines())
        return Step(_as_printed(step.order), step.events, lines)


def _warn(sentences: list[str]) -> None:
    for sentence in sentences:
        # Logging is slow to import, and most programs never need it.
        import logging

        logging.getLogger("battlemap").warning(sentence)


def _as_printed(data: Json) -> Json:
    """Return a copy that holds only what JSON can: no enum, no tuple and no key but a string."""
    plain: Json = json.loads(json.dumps(data))
    return plain


def _require_trial(runs: int, rounds: int, event_chance: float) -> None:
    if not (1 <= runs <= MOST_RUNS and rounds >= 1 and 0 <= event_chance <= 1):
        raise BadInput(f"runs go from 1 to {MOST_RUNS:,}, rounds from 1 up, and event_chance from 0 to 1")


def open_battle(name: str | PathLike[str], *, seed: int | None = None) -> Battle:
    """Read a scenario, a saved battle or an example. The file itself is never changed."""
    return Battle(*opening.open_copy(Path(name), seed))


def new_battle(scenario: Mapping[str, Any], *, seed: int | None = None) -> Battle:
    """Set up a battle from a scenario's keys."""
    file = opening.new_battle(dict(scenario), seed)
    return Battle(Controller(file, library), file)
