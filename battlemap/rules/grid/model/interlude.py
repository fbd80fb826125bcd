"""An interlude: rounds of ordinary combat, played at the table while the battle waits."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from battlemap.rules.core.names import Word

INTERLUDE_ROUNDS = 10


class FoeKind(Word):
    COMMANDER = "commander"
    CHAMPION = "champion"
    MONSTER = "monster"


class Ending(Word):
    """How a duel is decided."""

    FOE_FELL = "foe-fell"
    BROKE_OFF = "broke-off"
    HEROES_DOWN = "heroes-down"
    WITHDREW = "withdrew"
    OUT_OF_TIME = "out-of-time"


@dataclass(frozen=True, slots=True)
class Exchange:
    """What a hero dealt the foe in one round of attacks or, if `by_foe`, what it dealt them."""

    round: int
    hero: str
    damage: int
    by_foe: bool = False
    critical: bool = False
    # The name of the foe's breath, if that is what dealt it.
    power: str = ""


@dataclass(frozen=True, slots=True)
class Duel:
    """The foe's wounds are not here: they are on its character or its unit, where they last."""

    kind: FoeKind
    # The foe's, which outlives a commander.
    name: str
    heroes: tuple[str, ...]
    champion: str = ""
    # The BR of a great monster as the duel began.
    br: int = 0
    withdrawn: tuple[str, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    # An ending that nobody's hit points show.
    stopped: Ending | None = None

    def without(self, gone: Collection[str]) -> "Duel":
        """Return the duel with these heroes taken out of it."""
        return replace(
            self,
            heroes=tuple(each for each in self.heroes if each not in gone),
            withdrawn=tuple(each for each in self.withdrawn if each not in gone),
            exchanges=tuple(each for each in self.exchanges if each.hero not in gone),
        )


@dataclass(frozen=True, slots=True)
class Interlude:
    units: tuple[str, ...]
    round: int = 1
    # The unit whose commander, champion or great monster a hero has called out.
    challenged: str = ""
    duel: Duel | None = None

    def without(self, gone: Collection[str]) -> "Interlude":
        """Return the interlude with these units and heroes taken out of it. No duel outlasts its foe."""
        units = tuple(each for each in self.units if each not in gone)
        if self.challenged in gone or (self.duel and self.duel.champion in gone):
            return Interlude(units, self.round)
        return Interlude(units, self.round, self.challenged, self.duel and self.duel.without(gone))
