"""What befalls a PC: rolled, logged and recorded. The players keep their own sheets."""

from collections.abc import Iterable, Sequence

from battlemap.rules.core.characters import Cost, Fate
from battlemap.rules.core.dice import Dice, parse_dice
from battlemap.rules.core.names import listing
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations.model.book import Harm, Peril
from battlemap.rules.locations.model.state import PARTY, Pc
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
    roll_harms(table, pc, peril.name, peril.pcs)


def roll_harms(table: LocationTable, pc: str, source: str, harms: Iterable[Harm]) -> None:
    """Roll these harms for a PC, and add what they come to to the PC's record."""
    if harms := list(harms):
        who = table.battle.who_of(table.party[pc])
        table.record(Imperilled(who, source))
        roller = _HarmRoller(table, table.party[pc], source)
        costs = [cost for harm in harms for cost in roller.of(harm)]
        table.record(Harmed(who, tuple(costs), roller.hurt))
        if costs:
            record(table, pc, source, ", ".join(costs), lasting=roller.lasting)


def record(table: LocationTable, pc: str, source: str, text: str, *, lasting: bool) -> None:
    """Add a line to the PC's record of harm."""
    table.change_hero(pc, harm=(*table.party[pc].harm, Cost(table.turn.number, source, text, lasting)))


def draw(table: LocationTable, count: int, what: RollFor, side: str | None = None) -> int:
    """Pick a number below `count` at random, with a die that has so many faces."""
    if count == 1:
        return 0
    throw = table.roll_dice(Dice((count,)), what.label, side, tuple(what))
    table.record(Rolled(what, throw))
    return throw.total - 1


def draw_hero(table: LocationTable, among: Sequence[Pc]) -> Pc:
    return among[draw(table, len(among), RollFor(Stake.LOT, listing((each.name for each in among), "or")))]


class _HarmRoller:
    """Rolls harms for one PC."""

    def __init__(self, table: LocationTable, hero: Pc, source: str) -> None:
        self.table, self.hero, self.source = table, hero, source
        # Whether any harm so far is of a kind that a rest does not mend.
        self.lasting = False
        # Whether any has been more than a note.
        self.hurt = False

    def of(self, harm: Harm) -> list[str]:
        """Roll one harm, and return what it costs the PC, in words."""
        if not self._comes(harm):
            return []
        saved = bool(harm.save) and self._saves(harm)
        if saved and not harm.half_on_save:
            return []
        self.lasting |= bool(harm.lasting or harm.drain or harm.injury)
        self.hurt |= bool(harm.damage or harm.drain or harm.injury or harm.fate)
        divisor = 2 if saved or harm.half else 1
        rolled = self._roll(harm.roll, RollFor(Stake.TABLE, self.source)) if harm.roll else None
        costs = [harm.note if rolled is None else harm.note.replace("#", str(rolled))]
        if harm.damage:
            costs.append(f"{self._damage(harm) // divisor} damage")
        if harm.drain:
            costs.append(self._drain(harm, divisor))
        if harm.injury:
            costs.append(
                f"injury {self._roll(harm.injury, RollFor(Stake.INJURY))} on the Injuries & Setbacks table"
            )
        if harm.fate:
            self.table.change_hero(self.hero.id, fate=harm.fate, unit=None)
            costs.append(FATES[harm.fate])
        if divisor > 1:
            self.table.record(Halved())
        row = next((row for row in harm.rows if (rolled or 0) <= row.up_to), None)
        for more in filter(None, (row, harm.then)):
            costs += self.of(more)
        return [cost for cost in costs if cost]

    def _roll(self, dice: str, what: RollFor, side: str | None = PARTY) -> int:
        title, purpose = f"{what.label}: {self.hero.name}", (*what, self.hero.id)
        throw = self.table.roll_dice(parse_dice(dice), title, side, purpose)
        if throw.faces:
            self.table.record(Rolled(what, throw))
        return throw.total

    def _comes(self, harm: Harm) -> bool:
        """Return whether the harm's chance, its question and its attack all let it through."""
        table, name = self.table, self.hero.name
        if (
            harm.chance < 100
            and self._roll("d100", RollFor(Stake.CHANCE, str(harm.chance)), None) > harm.chance
        ):
            return False
        if harm.ask and not table.agree(f"{name}: {harm.ask}", self.source):
            return False
        if harm.attack is None:
            return True
        score = self._roll(f"d20{harm.attack:+}", RollFor(Stake.ATTACK), None)
        return table.agree(
            f"Does {score} hit {name}?", f"{self.source}: against the AC on the player's sheet"
        )

    def _saves(self, harm: Harm) -> bool:
        options = {"passed": "Passed", "failed": "Failed"}
        result = self.table.choose(Choice(f"{self.hero.name}: {harm.save}", options, self.source, side=PARTY))
        self.table.record(SaveMade(harm.save, result == "passed"))
        return result == "passed"

    def _damage(self, harm: Harm) -> int:
        assert harm.damage
        level = self.hero.level
        if harm.level == "each":
            levels = (RollFor(Stake.DAMAGE_FOR_LEVEL, str(n + 1)) for n in range(level))
            return sum(max(0, self._roll(harm.damage, each)) for each in levels)
        rolled = self._roll(harm.damage, RollFor(Stake.DAMAGE))
        if harm.level:
            self.table.record(LevelAdded(rolled, level))
        return max(0, rolled + (level if harm.level else 0))

    def _drain(self, harm: Harm, divisor: int) -> str:
        assert harm.drain
        amount = self._roll(harm.drain, RollFor(Stake.DRAIN)) // divisor
        if harm.chosen:
            title = f"What does {self.hero.name} lose?"
            what = self.table.choose(Choice(title, {each: each for each in harm.of}, self.source, side=PARTY))
        else:
            what = harm.of[draw(self.table, len(harm.of), RollFor(Stake.LOT, " or ".join(harm.of)), PARTY)]
        return f"−{amount} {what}" if amount > 0 else ""
