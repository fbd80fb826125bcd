"""What befalls a PC: rolled, logged and recorded. The players keep their own sheets."""

from collections.abc import Iterable

from battlemap.rules.core.dice import Dice, parse_dice
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations.model.book import Fate, Harm, Peril
from battlemap.rules.locations.model.state import PARTY, Cost, Hero
from battlemap.rules.locations.model.table import LocationTable, hero_named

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
        table.say("hero", hero_named(table.party[pc]), f": {source}")
        costs = [cost for toll in tolls for cost in _Reckoning(table, table.party[pc], source).of(toll)]
        text = ", ".join(costs)
        table.add(note=text[:1].upper() + text[1:] or "Unharmed")
        if costs:
            record(table, pc, source, text)


def record(table: LocationTable, pc: str, source: str, text: str) -> None:
    table.change_hero(pc, costs=(*table.party[pc].costs, Cost(table.turn.number, source, text)))


def draw(table: LocationTable, count: int, title: str, side: str | None = None) -> int:
    """One of so many at random, counting from 0, by a die with a face for each."""
    if count == 1:
        return 0
    face, sums = table.roll_dice(Dice((count,)), title, side)
    table.add(f"{title}: {sums}")
    return face - 1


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
        rolled = self._roll(toll.roll, self.source) if toll.roll else None
        costs = [toll.note if rolled is None else toll.note.replace("#", str(rolled))]
        if toll.damage:
            costs.append(f"{self._damage(toll) // divisor} damage")
        if toll.drain:
            costs.append(self._drain(toll, divisor))
        if toll.injury:
            costs.append(f"injury {self._roll(toll.injury, 'Injury')} on the Injuries & Setbacks table")
        if toll.fate:
            self.table.change_hero(self.hero.id, fate=toll.fate, unit=None)
            costs.append(FATES[toll.fate])
        if divisor > 1:
            self.table.add("Halved, rounded down")
        row = next((row for row in toll.rows if (rolled or 0) <= row.up_to), None)
        return [cost for cost in costs if cost] + (self.of(row) if row else [])

    def _roll(self, dice: str, what: str, side: str | None = PARTY) -> int:
        total, sums = self.table.roll_dice(parse_dice(dice), f"{what}: {self.hero.name}", side)
        if sums != str(total):
            self.table.add(f"{what}: {sums}")
        return total

    def _comes(self, toll: Harm) -> bool:
        table, name = self.table, self.hero.name
        if toll.chance < 100 and self._roll("d100", f"{toll.chance}% chance", None) > toll.chance:
            return False
        if toll.ask and not table.agree(f"{name}: {toll.ask}", self.source):
            return False
        if toll.attack is None:
            return True
        score = self._roll(f"d20{toll.attack:+}", "Attack", None)
        return table.agree(
            f"Does {score} hit {name}?", f"{self.source}: against the AC on the player's sheet"
        )

    def _saves(self, toll: Harm) -> bool:
        options = {"passed": "Passed", "failed": "Failed"}
        result = self.table.choose(Choice(f"{self.hero.name}: {toll.save}", options, self.source, side=PARTY))
        self.table.add(f"{toll.save}: {result}")
        return result == "passed"

    def _damage(self, toll: Harm) -> int:
        assert toll.damage
        level = self.hero.level
        if toll.level == "each":
            return sum(max(0, self._roll(toll.damage, f"Damage for level {n + 1}")) for n in range(level))
        rolled = self._roll(toll.damage, "Damage")
        if toll.level:
            self.table.add(f"{rolled + level} = {rolled} + {level} (level)")
        return max(0, rolled + (level if toll.level else 0))

    def _drain(self, toll: Harm, divisor: int) -> str:
        assert toll.drain
        amount = self._roll(toll.drain, "Points lost") // divisor
        if toll.chosen:
            title = f"What does {self.hero.name} lose?"
            what = self.table.choose(Choice(title, {each: each for each in toll.of}, self.source, side=PARTY))
        else:
            what = toll.of[draw(self.table, len(toll.of), " or ".join(toll.of), PARTY)]
        return f"−{amount} {what}" if amount > 0 else ""
