"""A battle as somebody is shown it, in terms that both modes share."""

from dataclasses import dataclass
from typing import Any

from battlemap.rules.core.pictures import Image
from battlemap.rules.core.sides import Side


@dataclass(frozen=True, slots=True)
class Span:
    """A piece of a line of text. One with a side is shown in that side's colour."""

    text: str
    side: str | None = None
    # It names something that not every side knew of at the time.
    secret: bool = False


# The `sides` of players who have none in a battle. With no side marked at all, a mode may choose one.
NO_SIDE = ("",)


@dataclass(frozen=True, slots=True)
class Marking:
    """A change of the players' sides that came with a step, and is undone with it."""

    step: int
    before: tuple[str, ...]
    after: tuple[str, ...]
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Audience:
    """What the GM lets the players know. One file has one, whatever battles it holds."""

    sides: tuple[str, ...] = ()
    enemy_figures: bool = True
    # The keys of the events whose consequences they have been shown.
    revealed: tuple[str, ...] = ()
    # The last turn of which they know, by now, what its events did to the map. The chronicle fills it in.
    bygone: int = 0
    # For one step of the past: pieces that the GM went on to hide, or take away, before play resumed.
    withheld: tuple[str, ...] = ()
    # Those that came with this battle's own steps, the oldest first.
    markings: tuple[Marking, ...] = ()

    @property
    def setting(self) -> "Audience":
        """The part that holds for every battle, without what belongs to the events of one."""
        return Audience(self.sides, self.enemy_figures)


@dataclass(frozen=True, slots=True)
class SideStrength:
    """A side's strength now and at the start, or None for both where it is kept from the players."""

    side: Side
    strength: tuple[int, int] | None
    measure: str
    reserve: int = 0
    # The creatures that are standing and those that came, where all of its units count them.
    heads: tuple[int, int] | None = None
    # What it is short of now, in heads and in the BR of units that count none, if that is known.
    lost: tuple[int, int] | None = None

    @property
    def count(self) -> str:
        """What is left, in heads where they are counted."""
        if not self.strength:
            return ""
        if self.heads:
            return f"{self.heads[0]:,}"
        now = self.strength[0]
        return f"{now:,} {self.measure.removesuffix('s') if now == 1 else self.measure}"

    @property
    def figures(self) -> str:
        waiting = f", {self.reserve} in reserve" if self.reserve else ""
        return f"{self.strength[0]} of {self.strength[1]} {self.measure}{waiting}" if self.strength else ""


@dataclass(frozen=True, slots=True)
class Spotlight:
    """An event in play. Each tally is a count and what it is out of."""

    heading: str
    title: str
    icon: str
    scene: str
    cast: tuple[str, ...]
    # What the GM reveals its consequences by. The Final Confrontation has none.
    key: str = ""
    successes: tuple[int, int] | None = None
    failures: tuple[int, int] | None = None
    consequences: tuple[tuple[str, str], ...] = ()
    skills: str = ""
    # Such as "Round 3 of 7" and "12 foes".
    counters: tuple[str, ...] = ()
    picture: Image | None = None
    # Whether the consequences of any of this turn's events are being kept back.
    veiled: bool = False


@dataclass(frozen=True, slots=True)
class Showing:
    """A handout that the players are being shown."""

    title: str
    words: str
    picture: Image | None


def showing(state: Any) -> Showing | None:
    """Return the handout that is being shown, if any."""
    handout = state.plot.handout
    return (
        Showing(handout.title, handout.words, state.story.pictures.get(handout.picture)) if handout else None
    )


@dataclass(frozen=True, slots=True)
class Upcoming:
    """A turn to come, a run of turns that no player has, or a phase. Only the first has a `piece`."""

    name: str
    under: str
    piece: str = ""
    side: str = ""
    icon: str = ""
    now: bool = False


@dataclass(frozen=True, slots=True)
class Companion:
    """A PC, or a unit that a player commands. `health` is a share, or None where nobody counts it."""

    id: str
    name: str
    player: str
    line: str
    health: float | None = None
    down: bool = False
    # What they have done that this story does not tell, as in a war's battles.
    deeds: str = ""


@dataclass(frozen=True, slots=True)
class DuelScene:
    """A duel as the table follows it. With no `icon`, the foe has that of its piece."""

    foe: Companion
    side: str
    icon: str
    picture: Image | None
    # The damage of each blow that the foe has taken.
    wounds: tuple[int, ...]
    bloodied: bool
    heroes: tuple[Companion, ...]
    round: int
    # For each of its rounds, the damage that the heroes dealt and took.
    tallies: tuple[tuple[int, int], ...]
    last_blow: tuple[Span, ...]
    # Blank until it is decided.
    verdict: str


@dataclass(frozen=True, slots=True)
class Hand:
    """What the players whose turn it is can do. `pieces` are all that those players have."""

    players: tuple[str, ...]
    pieces: frozenset[str]
    acting: tuple[str, ...]
    title: str
    figures: str
    options: tuple[str, ...]
    targets: tuple[str, ...] = ()
    # The ground within reach: a row of bits for each row of squares, and the square of the first bit.
    reach: tuple[tuple[int, ...], int, int] | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    """An order that has yet to be given. `labels` say what it would do to each piece."""

    actor: str
    path: tuple[tuple[int, int], ...] = ()
    target: str = ""
    areas: tuple[tuple[tuple[float, float], ...], ...] = ()
    look: str = ""
    labels: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Sight:
    """The battle at one moment, as somebody is shown it. `map` is what the mode's scene draws."""

    mode: str
    name: str
    # The round or turn, and the same or else how the battle ended.
    chapter: str
    progress: str
    map: Any
    sides: dict[str, Side]
    standings: tuple[SideStrength, ...]
    # Whose turn it is, in words, and the pieces to ring.
    acting: tuple[Span, ...] = ()
    ringed: tuple[str, ...] = ()
    # The pieces that are in `map`; those of them whose figures are not; those that belong to whoever looks.
    pieces: frozenset[str] = frozenset()
    veiled: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()
    scores: tuple[str, ...] = ()
    spotlight: Spotlight | None = None
    # The number of the round or turn, which is 0 for the set-up, and whether the last has been played.
    round: int = 0
    ended: bool = False
    upcoming: tuple[Upcoming, ...] = ()
    party: tuple[Companion, ...] = ()
    # The objectives of whoever looks.
    goals: tuple[str, ...] = ()
    handout: Showing | None = None
    duel: DuelScene | None = None

    @property
    def score(self) -> str:
        return " · ".join(self.scores)


@dataclass(frozen=True)
class PlayersView(Sight):
    """A sight built only from what the players may know. Their window and exports are given nothing else."""


@dataclass(frozen=True, slots=True)
class PrintedCard:
    """A card to print: figures in boxes, then headed paragraphs."""

    piece: str
    side: Side
    title: str
    subtitle: str
    figures: tuple[tuple[str, str], ...]
    lines: tuple[tuple[str, str], ...] = ()
    # In place of the piece's own.
    icon: str = ""
    # Boxes to cross off: how many are left, of how many.
    track: tuple[int, int] | None = None


Cell = str | int | None


@dataclass(frozen=True, slots=True)
class Ledger:
    """A table, such as that of losses and survivors."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
