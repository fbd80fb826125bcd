"""A unit on the grid at one moment: its strength, morale and status."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from battlemap.rules.core.directives import Directive
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Word
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.unit_card import Card


class Morale(Word):
    BREAKING = "breaking"
    DESPERATE = "desperate"
    DISCOURAGED = "discouraged"
    SHAKEN = "shaken"
    NORMAL = "normal"
    EAGER = "eager"
    COURAGEOUS = "courageous"
    INSPIRED = "inspired"
    UNBREAKABLE = "unbreakable"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def modifier(self) -> int:
        return (-10, -8, -4, -2, 0, 2, 4, 8, 10)[_RANKS[self]]

    def shifted(self, levels: int) -> "Morale":
        return _LEVELS[max(0, min(len(_LEVELS) - 1, _RANKS[self] + levels))]


_LEVELS = list(Morale)
_RANKS = {level: rank for rank, level in enumerate(_LEVELS)}


class Status(Word):
    FIGHTING = "fighting"
    ROUTING = "routing"
    FLED = "fled"
    DESTROYED = "destroyed"
    RESERVE = "reserve"


_NOTHING = Fraction()
_ON_FIELD = frozenset({Status.FIGHTING, Status.ROUTING})


@dataclass(frozen=True, slots=True)
class Cloak:
    fired: bool = False
    pinpointed_by: tuple[str, ...] = ()
    discovered: bool = False


@dataclass(frozen=True, slots=True)
class Brigade:
    """A unit's brigade, and its part in the brigade's order. Only the autopilot heeds it."""

    name: str
    directive: Directive[Square] | None = None


@dataclass(frozen=True, slots=True)
class HeadCount:
    """A hurt unit's heads as they were when it was split or merged, which its rounded BR cannot tell."""

    # The shares of its starting BR that it had left then, and that it had lost but not fatally.
    left: Fraction
    spared: Fraction
    # Of each of its groups.
    standing: tuple[int, ...]
    escaped: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Unit:
    id: str
    side: str
    card: Card
    at: Square
    br: int
    facing: Facing = Facing.NORTH
    # The base level.
    morale: Morale = Morale.NORMAL
    status: Status = Status.FIGHTING
    # The id of its own commander: blank for a common one, and None if it has none.
    commander: str | None = None
    guarding: bool = False
    flanked: bool = False
    last_line: bool = False
    # The round in which it last had its turn.
    last_round: int = 0
    player: str = ""
    abilities: tuple[Held, ...] = ()
    machine: str | None = None
    hidden: bool = False
    # How many more of its turns must end before its ambush is over.
    ambush: int = 0
    cloak: Cloak | None = None
    # The unit that it last charged into.
    amid: str | None = None
    # How much of the BR that it has lost was fatal, and how much of what it has is zombies.
    fatal: int = 0
    raised: int = 0
    # The round in which a reserve comes; with none, it waits for the GM's word.
    arrives: int | None = None
    # The players have been told that this reserve is coming. And: it left the battle before they were.
    announced: bool = False
    unheard_of: bool = False
    stance: Directive[Square] | None = None
    # The key of its token's picture.
    portrait: str = ""
    # The round in which it last stayed hidden through a Stealth roll.
    tested: int | None = None
    # What the rounding of its last wound or blast gained or lost.
    carried: Fraction = _NOTHING
    # The ids of its powers that are used up, and the units whose presence has already tested it.
    spent: tuple[str, ...] = ()
    awed_by: tuple[str, ...] = ()
    brigade: Brigade | None = None
    # The id of the hero who leads it in its commander's place, whenever they are with it.
    leader: str | None = None
    # The abilities that have done their work at the start of the battle.
    applied: tuple[str, ...] = ()
    head_count: HeadCount | None = None
    # The sides that it has gone over from, each with the share of its starting BR that it lost for them.
    lost_for: tuple[tuple[str, Fraction], ...] = ()
    # It regenerates, but fire or acid has hurt it since its last turn started.
    burned: bool = False
    # Each slot and each daily use that its casters have spent, such as "mage: 3" or "djinni: gaseous-form".
    cast: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def short_name(self) -> str:
        return self.card.short_name or self.card.name

    @property
    def on_field(self) -> bool:
        return self.status in _ON_FIELD

    @property
    def fighting(self) -> bool:
        return self.status is Status.FIGHTING

    @property
    def routing(self) -> bool:
        return self.status is Status.ROUTING

    @property
    def flying(self) -> bool:
        return self.card.flying and not self.machine

    @property
    def cloaked(self) -> bool:
        return self.cloak is not None and not self.cloak.discovered

    @property
    def secret(self) -> bool:
        """Whether the enemy does not know of it."""
        return self.hidden or self.cloaked or self.status is Status.RESERVE or self.unheard_of

    @property
    def surprise(self) -> bool:
        """Whether it is, or ended as, a reserve that not even its own side's players have been told of."""
        return self.unheard_of or (self.status is Status.RESERVE and not self.announced)

    @property
    def missing_br(self) -> int:
        """The BR that its own creatures have lost. The dead that it has raised do not make up for it."""
        return self.card.br - self.br + self.raised

    @property
    def at_half_strength(self) -> bool:
        return 2 * self.br <= self.card.br

    @property
    def hp(self) -> tuple[int, int] | None:
        """Of a great monster: the hit points that it has left, and its own."""
        monster = self.card.great_monster
        return (self.hp_after(_NOTHING), monster.hit_points) if monster else None

    def hp_after(self, lost: Fraction) -> int:
        """Return a great monster's hit points, were it to lose so much BR and stand. It has at least 1."""
        if not (monster := self.card.great_monster) or self.br == self.raised:
            return 0
        share = (self.br - self.raised - self.carried - lost) / self.card.br
        return max(1, min(monster.hit_points, ceil(monster.hit_points * share)))

    @property
    def exact_br(self) -> Fraction:
        """The BR of its own creatures, had no wound or blast been rounded."""
        own = self.br - self.raised
        return min(Fraction(self.card.br), own - self.carried) if own else _NOTHING

    def with_exact_br(self, exact: Fraction) -> "Unit":
        """Return the unit with the BR of its own, 1 at least, and the fraction carried that come to this."""
        if exact <= 0:
            return self
        own = max(1, ceil(exact - Fraction(1, 2)))
        fatal = min(self.fatal, self.card.br - own)
        return replace(self, br=own + self.raised, carried=own - exact, fatal=fatal)

    def with_hp(self, hp: int) -> "Unit":
        """Return a great monster with the BR, and the fraction carried, that leave it so many hit points."""
        if not (monster := self.card.great_monster):
            raise BadInput(f"hp: {self.name} is not a great monster, so give its BR")
        if hp > monster.hit_points:
            raise BadInput(f"hp: {self.name} has {monster.hit_points} at most")
        if hp == self.hp_after(_NOTHING):
            return self
        exact = Fraction(hp * self.card.br, monster.hit_points)
        own = hp and max(1, round(exact))
        fatal = min(self.fatal, self.card.br - own)
        return replace(self, br=own and own + self.raised, carried=own - exact, fatal=fatal)

    def losses_elsewhere(self) -> dict[str, Fraction]:
        """Return how much of its missing BR it lost for each other side. Healing undoes the latest first."""
        if not self.lost_for:
            return {}
        found, rest = dict[str, Fraction](), Fraction(self.missing_br)
        for side, share in self.lost_for:
            lost = min(rest, share * self.card.br)
            rest -= lost
            if lost > 0 and side != self.side:
                found[side] = found.get(side, _NOTHING) + lost
        return found

    def losses_so_far(self) -> tuple[tuple[str, Fraction], ...]:
        """Return its `lost_for` with its present side last, as it is once it has left that side."""
        earlier = self.losses_elsewhere()
        own = {self.side: Fraction(self.missing_br) - sum(earlier.values())}
        return tuple((side, lost / self.card.br) for side, lost in (earlier | own).items() if lost > 0)

    def brought_for(self, side: str) -> int:
        """Return how much of its starting BR counts as that side's."""
        if not self.lost_for:
            return self.card.br if side == self.side else 0
        elsewhere = {key: int(lost) for key, lost in self.losses_elsewhere().items()}
        return self.card.br - sum(elsewhere.values()) if side == self.side else elsewhere.get(side, 0)

    def rerated(self, starting: int) -> "Unit":
        """Return the unit with another starting BR, of which it has lost the same share."""

        def share(part: int) -> int:
            return (2 * part * starting + self.card.br) // (2 * self.card.br)

        own = self.br - self.raised
        own, raised = own and max(1, share(own)), self.raised and max(1, share(self.raised))
        fatal = min(share(self.fatal), starting - own)
        return replace(
            self, card=replace(self.card, br=starting), br=own + raised, raised=raised, fatal=fatal
        )
