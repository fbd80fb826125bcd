"""The party of a battle or a war, read as seats, and the orders that make it what the table says."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from battlemap.rules.armies.party.posts import companies_for
from battlemap.rules.armies.party.seat import ALONE, Seat, rollers
from battlemap.rules.armies.party.sheets import lasting_sheet, sheet_of, whole_sheet
from battlemap.rules.core.characters import Character
from battlemap.rules.core.names import Namer, fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.sides import Roller, Side
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import Post


@dataclass(frozen=True, slots=True)
class Company:
    """A unit that a player could have."""

    name: str
    side: str
    player: str
    # False if all who are left of it are recovering or captive.
    fit: bool = True
    # The id of the hero who leads it whenever they are with it.
    leader: str | None = None


@dataclass
class Seating(ABC):
    """What the table needs to know of a battle or a war. Each mode fills it in, and words the orders."""

    library: Library
    # Those that the party could fight for.
    sides: Mapping[str, Side]
    companies: Mapping[str, Company]
    party: Mapping[str, Character]
    # The company and the side of each hero, be they of the party or not.
    places: Mapping[str, tuple[str, str]]
    dice: Mapping[str, Roller]
    taken_ids: Sequence[str]
    # The GM's own heroes. A new row with the name of one hands them to that player.
    champions: Mapping[str, Character] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Seat a hero who is away from their player's company with it, so that the two make one row."""
        spare = {key: unit for key, unit in self.companies.items() if unit.player and unit.fit}
        held = {key: fold(unit.player) for key, unit in spare.items()}
        away = []
        for hero in self.party.values():
            if held.get(at := self.places[hero.id][0]) == fold(hero.player):
                spare.pop(at, None)
            else:
                away.append(hero)
        leaders, self.places = {unit.leader for unit in spare.values()}, dict(self.places)
        for hero in sorted(away, key=lambda hero: hero.id not in leaders):
            if own := [key for key in spare if held[key] == fold(hero.player)]:
                company = next((key for key in own if spare[key].leader == hero.id), own[0])
                self.places[hero.id] = (company, self.places[hero.id][1])
                del spare[company]

    @abstractmethod
    def posts(self, side: str) -> dict[Post, list[str]]:
        """List the side's companies at each post, best first."""

    @abstractmethod
    def adding(self, sheet: Json, side: str, unit: str, *, leads: bool) -> list[Json]: ...

    @abstractmethod
    def editing(self, hero: str, keys: Json) -> Json: ...

    @abstractmethod
    def removing(self, hero: str) -> Json: ...

    def moving(self, unit: str, *, leads: bool) -> Json:
        """Return the keys for `editing` that put a hero with a company."""
        return {"unit": unit} | ({"leads": leads} if unit else {})

    def handing(self, unit: str, player: str) -> Json:
        return {"do": "edit", "unit": unit, "player": player}

    def detaching(self, unit: str) -> list[Json]:
        """Return the orders that take a unit out of its brigade, if it is in one."""
        return []

    def seats(self) -> list[Seat]:
        """Return a seat for each of the party, and one for each other unit that a player has."""
        seats = [self._seat_of(hero) for hero in self.party.values()]
        with_heroes = {(seat.company, fold(seat.player)) for seat in seats}
        return seats + [
            Seat(unit.player, company=key, dice=self.dice.get(fold(unit.player)))
            for key, unit in self.companies.items()
            if unit.player and (key, fold(unit.player)) not in with_heroes and not self._is_laid_up(unit)
        ]

    def _is_laid_up(self, unit: Company) -> bool:
        """Whether it cannot fight, and its player has a hero to play instead."""
        return not unit.fit and any(fold(hero.player) == fold(unit.player) for hero in self.party.values())

    def _seat_of(self, hero: Character) -> Seat:
        unit, dice = self.places[hero.id][0], self.dice.get(fold(hero.player))
        company = unit if unit in self.companies else ALONE
        sheet = lasting_sheet(hero)
        return Seat(hero.player, hero.name, hero.character_class, hero.level, company, dice, sheet, hero.id)

    def sides_played(self) -> list[str]:
        """Return the sides that have a player."""
        heroes = (self.places[key][1] for key, hero in self.party.items() if hero.player)
        return list(dict.fromkeys([*heroes, *(each.side for each in self.companies.values() if each.player)]))

    def orders(self, seats: Sequence[Seat], side: str) -> list[Json]:
        """Return the orders after which the party is these seats. Newcomers fight for `side`."""
        seats, posts = [self._recognised(seat, side) for seat in seats], self.posts(side)
        companies = companies_for(seats, posts, posts[Post.ANYWHERE], self.library)
        seats = [replace(seat, company=unit) for seat, unit in zip(seats, companies, strict=True)]
        led, staying = self._commanders(seats), {seat.hero for seat in seats}
        orders = [self.removing(key) for key in self.party if key not in staying]
        orders += self._for_heroes(seats, led, side)
        # A hero who comes or goes may take the unit's player with them.
        upset = {unit for key, (unit, _) in self.places.items() if key not in staying and key in self.party}
        for seat in (seat for seat in seats if seat.name and not self._stays(seat)):
            upset |= {seat.company or ALONE, self.places.get(seat.hero, (ALONE,))[0]}
        for key, unit in self.companies.items():
            player = led[key].player if key in led else ""
            changes = fold(player) != fold(unit.player) and (player or not self._is_laid_up(unit))
            if changes or key in upset:
                orders.append(self.handing(key, player))
            if player and changes:
                orders += self.detaching(key)
        playing = rollers(seat for seat in seats if seat.player and (seat.name or seat in led.values()))
        if dice := {name: each for name, each in playing.items() if each is not self.dice.get(fold(name))}:
            orders.append({"do": "dice", "players": dice})
        return orders

    def _recognised(self, seat: Seat, side: str) -> Seat:
        """Tie a row to the hero of its name, if there is one, and untie one that has lost its character."""
        if seat.hero or not seat.name:
            return seat if seat.name else replace(seat, hero="")
        for key, hero in {**self.champions, **self.party}.items():
            if fold(hero.name) == fold(seat.name) and self.places[key][1] == side:
                was = self._seat_of(hero)
                company = was.company or None if seat.company is None else seat.company
                return replace(seat, hero=key, company=company, sheet={**was.sheet, **seat.sheet})
        return seat

    def _stays(self, seat: Seat) -> bool:
        return seat.hero in self.party and seat.company == self._seat_of(self.party[seat.hero]).company

    def _commanders(self, seats: Sequence[Seat]) -> dict[str, Seat]:
        """Return the seat that has each company. Whoever has it keeps it, and a rider still rides."""

        def has_it(seat: Seat) -> bool:
            player = self.companies[seat.company or ""].player
            return bool(player) and fold(player) == fold(self.party[seat.hero].player)

        placed = [seat for seat in seats if seat.company and seat.player]
        claims = (
            *(seat for seat in placed if not seat.name),
            *(seat for seat in placed if self._stays(seat) and has_it(seat)),
            *(seat for seat in placed if seat.name and not self._stays(seat)),
        )
        return {seat.company or "": seat for seat in reversed(claims)}

    def _for_heroes(self, seats: Sequence[Seat], led: Mapping[str, Seat], side: str) -> Iterator[Json]:
        namer = Namer(self.taken_ids)
        for seat in (each for each in seats if each.name):
            unit = seat.company or ALONE
            leads = led.get(unit) is seat
            if not seat.hero:
                sheet = whole_sheet(seat, self.library) | {"id": namer.id_for(seat.name)}
                yield from self.adding(sheet, side, unit, leads=leads)
                continue
            was = self._seat_of(self.party.get(seat.hero) or self.champions[seat.hero])
            before = sheet_of(was, self.library)
            keys = {k: v for k, v in sheet_of(seat, self.library).items() if v != before.get(k, "")}
            if keys := keys | ({} if self._stays(seat) else self.moving(unit, leads=leads)):
                yield self.editing(seat.hero, keys)
