"""Whether a hero of each class has something worth doing, and lives to do it, among large companies."""

import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from statistics import mean
from typing import Any, NamedTuple

from battlemap.controller.systems import rule_system
from battlemap.files.library import library
from battlemap.rules.core.events import Event
from battlemap.rules.core.system import Json
from battlemap.rules.grid import events as e
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.playout import PlayOut
from benchmarks import arena
from benchmarks.stage import Figure

LEVELS, BATTLES, STANDS = (3, 7, 15), 100, 200
_LINE = ("infantry", "spear", "infantry", "skirmisher", "infantry")
# A fighter's stand is given up as won after so many rounds.
_LONGEST = 20


def _company(side: str, number: int, br: int) -> Json:
    west = side == "west"
    return {
        "id": f"{side}{number}",
        "side": side,
        "at": [15 if west else 54, 8 + 7 * number],
        "facing": "east" if west else "west",
        "types": _LINE[number],
        "creatures": [{"name": "Guard" if west else "Orc", "count": 400}],
        "br": br,
        "speed": 300,
        "initiative": 0,
    }


def _field(calling: str, level: int, seed: int) -> Json:
    """Return five companies a side, 700 ft apart, with the hero riding with any one of the first side's."""
    rng = random.Random(seed)
    units = [_company(side, n, rng.randint(12, 16)) for side in ("west", "east") for n in range(len(_LINE))]
    hero = {"id": "hero", "player": "A player", "class": calling, "level": level, "unit": f"west{seed % 5}"}
    return {"mode": "grid", "map": {"width": 70, "height": 45}, "units": units, "heroes": [hero]}


class Tally(NamedTuple):
    """What one battle, or several, came to. `harm` and `dealt` are the BR that deeds and attacks took."""

    rounds: int
    busy: int
    deeds: int
    harm: int
    attacks: int
    dealt: int


class _Watched(PlayOut):
    """A play-out that counts the hero's deeds and the units' attacks."""

    quiet = False

    def __init__(self, scenario: Json, seed: int) -> None:
        super().__init__(rule_system("grid"), pilot_for("grid", seed), arena.set_up(scenario), seed)
        self.busy = set[int]()
        self.deeds = self.harm = self.attacks = self.dealt = 0

    def note(self, order: Any, events: Sequence[Event], before: Any) -> None:
        spells = {spell.name: spell for spell in before.spells.values()}
        for event in events:
            spell = spells.get(event.name) if isinstance(event, e.SpellCast) else None
            # A feature that goes with a fight is part of that deed.
            spell = spell if spell and spell.timing is Timing.DEED else None
            hurts = isinstance(event, e.Fought) or bool(spell and any(each.hurts for each in spell.effects))
            if hurts or (spell and spell.level):
                self.busy.add(before.turn.round)
            self.deeds += hurts
            self.attacks += isinstance(event, e.Attacked)
            if isinstance(event, e.Suffered):
                self._credit(event, events)

    def _credit(self, loss: e.Suffered, events: Sequence[Event]) -> None:
        cause: Event = loss
        while cause.cause is not None:
            cause = events[cause.cause]
            if isinstance(cause, e.Attacked):
                self.dealt += loss.lost * (cause.target.id == loss.who.id)
                return
            if isinstance(cause, e.Fought | e.SpellCast | e.AreaEntered):
                self.harm += loss.lost * (loss.who.side == "east")
                return


def _tally(hero: tuple[str, int]) -> Tally:
    each = []
    for seed in range(BATTLES):
        play = _Watched(_field(*hero, seed), seed)
        each.append((play.finish().round, len(play.busy), play.deeds, play.harm, play.attacks, play.dealt))
    return Tally(*map(sum, zip(*each, strict=True)))


def _stand(level: int, seed: int) -> int:
    """Return how many rounds a lone fighter fights a company that is kept at its full strength."""
    units = [_company("west", 0, 12), _company("east", 0, br := 12 + seed % 5)]
    hero = {"id": "hero", "class": "fighter", "level": level, "side": "west", "at": [51, 8], "initiative": 9}
    scenario = {"mode": "grid", "map": {"width": 70, "height": 45}, "units": units, "heroes": [hero]}
    play = PlayOut(rule_system("grid"), pilot_for("grid", seed), arena.set_up(scenario), seed)

    def give(do: str, **keys: object) -> None:
        play.give(play.system.read_order({"do": do} | keys, library))

    give("start")
    while (fighter := play.battle.heroes["hero"]).fighting and play.battle.turn.round <= _LONGEST:
        if play.battle.turn.active == "hero":
            give("fight", hero="hero", target="east0", damage=fighter.damage)
            give("heal", units="east0", amount=br)
            if not play.battle.heroes["hero"].fighting:
                break
        give("end", unit=play.battle.turn.active)
    return int(min(_LONGEST, play.battle.turn.round))


def classes() -> Iterator[Figure]:
    """Play each class at three levels, and stand a fighter against a company."""
    heroes = list(product(library("classes"), LEVELS))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for (calling, level), tally in zip(heroes, pool.map(_tally, heroes), strict=True):
            busy, deed = tally.busy / tally.rounds, tally.harm / max(1, tally.deeds)
            worth = deed * tally.attacks / tally.dealt
            found = f"acts in {busy:.0%} of rounds, for {deed:.1f} BR: {worth:.2f} attacks"
            yield Figure(f"a {calling} of level {level}", found, "50%, and 0.7", busy >= 0.5 and worth >= 0.7)
    for level in LEVELS:
        rounds = [_stand(level, seed) for seed in range(STANDS)]
        found = f"{mean(rounds):.1f} rounds; five or more in {mean(each >= 5 for each in rounds):.0%}"
        yield Figure(f"a fighter of level {level} lasts", found, "5 rounds", mean(rounds) >= 5)


TRIALS = {"classes": classes}
