"""What a search for odds has found, in words and as JSON."""

from dataclasses import dataclass

from battlemap.rules.core.system import Json
from battlemap.tactics.forecast import Estimate
from battlemap.tactics.levers import Change

# How far from the chance asked for a proposal may be, and still count as reaching it.
NEAR = 0.1
_HOW_OFTEN = {
    0.03: "almost never win",
    0.1: "win about one time in ten",
    0.15: "win about one time in seven",
    0.22: "win about one time in five",
    0.32: "win about one time in three",
    0.4: "win about two times in five",
    0.5: "win about half the time",
    0.6: "win about three times in five",
    0.68: "win about two times in three",
    0.8: "win about four times in five",
    0.9: "win about nine times in ten",
    0.97: "almost always win",
}


@dataclass(frozen=True, slots=True)
class Proposal(Estimate):
    change: Change


@dataclass(frozen=True, slots=True)
class Advice:
    """The best change for giving a side the `wanted` chance. It is `settled` once every play-out is in."""

    side: str
    name: str
    wanted: float
    # None if there is nothing to balance.
    best: Proposal | None
    settled: bool

    @property
    def reached(self) -> bool:
        return self.best is not None and abs(self.best.chance - self.wanted) <= NEAR

    @property
    def proposals(self) -> list[Proposal]:
        """The best change, unless it is to change nothing."""
        return [self.best] if self.best and self.best.change.orders else []

    @property
    def headline(self) -> str:
        """The finding, for a GM who asked about one of the sides."""
        name, wanted = self.name, self.wanted
        if not self.best:
            return "There is nothing to balance until both sides have units."
        if not self.reached:
            nearest = "This is the nearest." if self.proposals else "It is nearest as it is."
            return f"Nothing gives {name} {wanted:.0%}. {nearest}"
        if self.proposals:
            return f"This gives {name} about {wanted:.0%}."
        return f"{name} has about {self.best.chance:.0%} already."

    @property
    def story(self) -> str:
        """What was done and what it comes to, as the players' side would be told it."""
        if not self.best:
            return self.headline
        wanted, chance = self.wanted, self.wanted if self.reached else self.best.chance
        said = [
            self.best.change.words,
            f"You {_HOW_OFTEN[min(_HOW_OFTEN, key=lambda each: abs(each - chance))]}.",
        ]
        if self.settled and not self.reached:
            said.append(f"Nothing reaches a chance of {wanted:.0%}, and this is the nearest.")
            said.append(f"Try giving {'the enemy' if chance > wanted else 'your army'} more troops.")
        return " ".join(filter(None, said))

    @property
    def details(self) -> str:
        return self.best.change.details if self.best else ""

    def report(self) -> Json:
        proposals = [
            {
                "change": each.change.in_full,
                "chance": round(each.chance, 4),
                "margin": round(each.margin, 4),
                "range": each.rounded_range,
                "orders": each.change.orders,
            }
            for each in self.proposals
        ]
        asked = {"side": self.side, "wanted": self.wanted}
        found = {"reached": self.reached, "headline": self.headline, "story": self.story}
        return asked | found | {"proposals": proposals}
