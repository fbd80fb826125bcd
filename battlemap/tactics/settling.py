"""Settling a battle of a war by one play-out."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from battlemap.controller.controller import Controller
from battlemap.controller.systems import rule_system
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.schema import Order
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, pilot_for
from battlemap.tactics.playout import PlayOut

# A location battle's destroyed units roll for their survivors, even if nobody has been named the winner.
LAST_RITES = {"do": "survivors", "force": True}


class _Watched(PlayOut):
    quiet = False
    felled: Counter[str]

    def give(self, order: Order) -> None:
        before, thrown = self.battle.units, self.dice.thrown
        super().give(order)
        if self.dice.thrown != thrown and (doer := vars(order).get("hero") or vars(order).get("unit")):
            broken, side = self.pilot.has_broken, getattr(self.battle.everyone.get(doer), "side", "party")
            self.felled[doer] += sum(
                unit is not (was := before.get(key, unit))
                and unit.side != side
                and broken(unit)
                and not broken(was)
                for key, unit in self.battle.units.items()
            )


def play_out(mode: str, battle: Any, seed: int) -> tuple[Any, Mapping[str, int]]:
    """The battle at its end, and how many units each piece broke or destroyed."""
    system = rule_system(mode)
    play = _Watched(system, pilot_for(mode, seed), battle, seed)
    play.felled = Counter()
    play.finish()
    with suppress(BadInput, Refusal):
        play.give(system.read_order(LAST_RITES, lambda _: {}))
    return play.battle, play.felled


def last_rites(controller: Controller) -> None:
    with suppress(BadInput, Refusal):
        controller.give(controller.read(LAST_RITES), controller.roll)


def replay(controller: Controller) -> None:
    """The same play-out step by step, so that it can be watched. The dice must have the same seed."""
    pilot = pilot_for(controller.system.mode, controller.dice.seed)
    for _ in Driver(controller, pilot, EVERYTHING, rolls=controller.roll, explains=True).play():
        pass
    last_rites(controller)
