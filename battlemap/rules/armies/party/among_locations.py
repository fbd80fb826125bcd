"""The party in a location battle."""

from collections.abc import Sequence

import networkx as nx

from battlemap.rules.armies.party.posts import commanders, companies_for, handed_out
from battlemap.rules.armies.party.seat import ALONE, Seat
from battlemap.rules.armies.party.seating import Company, Seating
from battlemap.rules.armies.party.sheets import whole_sheet, with_ids
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import Namer
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import Post
from battlemap.rules.locations.model.book import ANY_RANGE
from battlemap.rules.locations.model.region import Landmark
from battlemap.rules.locations.model.state import PARTY, LocationBattle, Unit
from battlemap.rules.locations.system import LocationRules


def _posts(battle: LocationBattle, units: Sequence[Unit]) -> dict[Post, list[str]]:
    """List the units at each post, with those nearest to the enemy first."""
    region, kinds = battle.region, battle.book.unit_types
    held = {unit.at for unit in battle.units.values() if unit.side != PARTY and unit.on_field}
    gap = nx.multi_source_dijkstra_path_length(region.graph, held, weight=lambda *_: 1) if held else {}
    ranked = sorted(units, key=lambda unit: gap.get(unit.at, len(gap)))
    troops = [unit for unit in ranked if not kinds[unit.type].colossal and unit.range != ANY_RANGE]
    shooters = [unit for unit in troops if unit.range]
    horse = [unit for unit in troops if kinds[unit.type].moves > 1]
    foot = [unit for unit in troops if unit not in shooters and unit not in horse]
    posts = {
        Post.GATE: [unit for unit in foot if region[unit.at].icon is Landmark.GATE],
        Post.FRONT: foot,
        Post.WALL: [unit for unit in shooters + foot if region[unit.at].icon is Landmark.WALL],
        Post.SHOOTERS: shooters,
        Post.BEHIND: [unit for unit in foot if gap.get(unit.at) != gap.get(foot[0].at)],
        Post.HORSE: horse,
        Post.ANYWHERE: ranked,
    }
    return {post: [unit.id for unit in each] for post, each in posts.items()}


def with_party(scenario: Json, seats: Sequence[Seat], library: Library) -> Json:
    """Return a new battle's scenario with the party in its first army."""
    scenario = scenario | {"audience": {"sides": [PARTY]}}
    if not seats:
        return scenario
    battle, namer = LocationRules().set_up(scenario, library), Namer()
    ours = [unit for unit in battle.units.values() if unit.side == PARTY]
    ids = [unit.id for unit in ours]
    seats = [seat.among(ids) for seat in seats]
    companies = companies_for(seats, _posts(battle, ours), ids, library)
    party = [
        whole_sheet(seat, library) | filled({"id": namer.id_for(seat.name), "unit": unit})
        for seat, unit in zip(seats, companies, strict=True)
        if seat.name
    ]
    return handed_out(scenario, seats, commanders(seats, companies)) | filled({"party": party})


class LocationSeating(Seating):
    def __init__(self, battle: LocationBattle, library: Library) -> None:
        self.battle, units = battle, (each for each in battle.everyone.values() if each.on_field)
        super().__init__(
            library,
            {PARTY: battle.sides[PARTY]},
            companies={unit.id: Company(unit.name, unit.side, unit.player) for unit in units},
            party=battle.party,
            places={pc.id: (pc.unit or ALONE, PARTY) for pc in battle.party.values()},
            dice=battle.players,
            taken_ids=list(battle.party),
        )

    def posts(self, side: str) -> dict[Post, list[str]]:
        return _posts(self.battle, [u for u in self.battle.units.values() if u.side == side and u.on_field])

    def adding(self, sheet: Json, side: str, unit: str, *, leads: bool) -> list[Json]:
        return [{"do": "add-pc", "pc": sheet | self.moving(unit, leads=leads)}]

    def editing(self, hero: str, keys: Json) -> Json:
        return {"do": "edit-pc", "pc": hero} | with_ids(keys)

    def removing(self, hero: str) -> Json:
        return {"do": "remove-pc", "pc": hero}

    def moving(self, unit: str, *, leads: bool) -> Json:
        return {"unit": unit or None}
