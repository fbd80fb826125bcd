"""What befalls a PC: rolled, logged and recorded. The players keep their own sheets."""

from collections.abc import Iterable, Sequence

from battlemap.rules.core.dice import Dice, parse_dice
from battlemap.rules.core.names import listing
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations.model.book import Fate, Harm, Peril
from battlemap.rules.locations.model.state import PARTY, Cost, Hero
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.events import (
    Halved,
    Harmed,
    Imperilled,
    LevelAdded,
    Rolled,
    RollFor,
    SaveMade,
    Stake,
)

FATES = {
    Fate.WELL: "back in the fight",
    Fate.DOWN: "at 0 hp",
    Fate.LEFT_FOR_DEAD: "left for dead",
    Fate.CAPTURED: "captured",
    Fate.DEAD: "dead",
}


def face_peril(table: LocationTable, pc: str, peril: Peril) -> None:
    pay(table, pc, peril.name, peril.pcs)


def pay(table: LocationTable, pc: str, source: str, tolls: Iterable[Harm]) -> None:
    if tolls := list(tolls):
        table.record(Imperilled(table.party[pc].who, source))
        costs = [cost for toll in tolls for cost in _Reckoning(table, table.party[pc], source).of(toll)]
        table.record(Harmed(table.party[pc].who, tuple(costs)))
        if costs:
            record(table, pc, source, ", ".join(costs))


def record(table: LocationTable, pc: str, source: str, text: str) -> None:
    table.change_hero(pc, costs=(*table.party[pc].costs, Cost(table.turn.number, source, text)))


def draw(table: LocationTable, count: int, what: RollFor, side: str | None = None) -> int:
    """One of so many at random, counting from 0, by a die with a face for each."""
    if count == 1:
        return 0
    throw = table.roll_dice(Dice((count,)), what.label, side, tuple(what))
    table.record(Rolled(what, throw))
    return throw.total - 1


def draw_hero(table: LocationTable, among: Sequence[Hero]) -> Hero:
    return among[draw(table, len(among), RollFor(Stake.LOT, listing((each.name for each in among), "or")))]


class _Reckoning:
    def __init__(self, table: LocationTable, hero: Hero, source: str) -> None:
        self.table, self.hero, self.source = table, hero, source

    def of(self, toll: Harm) -> list[str]:
        if not self._comes(toll):
            return []
        saved = bool(toll.save) and self._saves(toll)
        if saved and not toll.half_on_save:
            return []
        divisor = 2 if saved or toll.half else 1
        rolled = self._roll(toll.roll, RollFor(Stake.TABLE, self.source)) if toll.roll else None
        costs = [toll.note if rolled is None else toll.note.replace("#", str(rolled))]
        if toll.damage:
            costs.append(f"{self._damage(toll) // divisor} damage")
        if toll.drain:
            costs.append(self._drain(toll, divisor))
        if toll.injury:
            costs.append(
                f"injury {self._roll(toll.injury, RollFor(Stake.INJURY))} on the Injuries & Setbacks table"
            )
        if toll.fate:
            self.table.change_hero(self.hero.id, fate=toll.fate, unit=None)
            costs.append(FATES[toll.fate])
        if divisor > 1:
            self.table.record(Halved())
        row = next((row for row in toll.rows if (rolled or 0) <= row.up_to), None)
        return [cost for cost in costs if cost] + (self.of(row) if row else [])

    def _roll(self, dice: str, what: RollFor, side: str | None = PARTY) -> int:
        title, purpose = f"{what.label}: {self.hero.name}", (*what, self.hero.id)
        throw = self.table.roll_dice(parse_dice(dice), title, side, purpose)
        if throw.faces:
            self.table.record(Rolled(what, throw))
        return throw.total

    def _comes(self, toll: Harm) -> bool:
        table, name = self.table, self.hero.name
        if (
            toll.chance < 100
            and self._roll("d100", RollFor(Stake.CHANCE, str(toll.chance)), None) > toll.chance
        ):
            return False
        if toll.ask and not table.agree(f"{name}: {toll.ask}", self.source):
            return False
        if toll.attack is None:
            return True
        score = self._roll(f"d20{toll.attack:+}", RollFor(Stake.ATTACK), None)
        return table.agree(
            f"Does {score} hit {name}?", f"{self.source}: against the AC on the player's sheet"
        )

    def _saves(self, toll: Harm) -> bool:
        options = {"passed": "Passed", "failed": "Failed"}
        result = self.table.choose(Choice(f"{self.hero.name}: {toll.save}", options, self.source, side=PARTY))
        self.table.record(SaveMade(toll.save or "", result == "passed"))
        return result == "passed"

    def _damage(self, toll: Harm) -> int:
        assert toll.damage
        level = self.hero.level
        if toll.level == "each":
            levels = (RollFor(Stake.DAMAGE_FOR_LEVEL, str(n + 1)) for n in range(level))
            return sum(max(0, self._roll(toll.damage, each)) for each in levels)
        rolled = self._roll(toll.damage, RollFor(Stake.DAMAGE))
        if toll.level:
            self.table.record(LevelAdded(rolled, level))
        return max(0, rolled + (level if toll.level else 0))

    def _drain(self, toll: Harm, divisor: int) -> str:
        assert toll.drain
        amount = self._roll(toll.drain, RollFor(Stake.DRAIN)) // divisor
        if toll.chosen:
            title = f"What does {self.hero.name} lose?"
            what = self.table.choose(Choice(title, {each: each for each in toll.of}, self.source, side=PARTY))
        else:
            what = toll.of[draw(self.table, len(toll.of), RollFor(Stake.LOT, " or ".join(toll.of)), PARTY)]
        return f"−{amount} {what}" if amount > 0 else ""
