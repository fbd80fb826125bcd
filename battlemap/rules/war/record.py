"""What a troop, a machine or a hero has been through in a war."""

from dataclasses import dataclass, replace

from battlemap.rules.core.names import counted


@dataclass(frozen=True, slots=True)
class Record:
    battles: int = 0
    lost: int = 0
    # The enemy units that it broke or destroyed.
    felled: int = 0
    deeds: tuple[str, ...] = ()
    # The day of its last battle, and 1 if it won that or -1 if it lost.
    fought: int = 0
    spirit: int = 0
    # The days for which a damaged machine has been mended.
    rested: int = 0

    def taking_in(self, other: "Record") -> "Record":
        """Return the record of a troop that has taken in another."""
        return replace(
            self,
            battles=max(self.battles, other.battles),
            lost=self.lost + other.lost,
            felled=self.felled + other.felled,
            deeds=self.deeds + other.deeds,
        )

    @property
    def text(self) -> str:
        parts = {
            counted(self.battles, "battle"): self.battles,
            f"lost {self.lost:,}": self.lost,
            f"broke {counted(self.felled, 'unit')}": self.felled,
        }
        return ", ".join(part for part, number in parts.items() if number) or "Untried"
