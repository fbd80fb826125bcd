"""The party in a grid battle."""

from collections.abc import Sequence
from itertools import count

from battlemap.rules.armies.party.posts import commanders, companies_for, handed_out
from battlemap.rules.armies.party.seat import ALONE, Seat
from battlemap.rules.armies.party.seating import Company, Seating
from battlemap.rules.armies.party.sheets import whole_sheet
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import Namer
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import Post
from battlemap.rules.grid.model.geometry import SPAN, Square, squares_apart
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.model.unit_card import UnitType


def _posts(battle: GridBattle, units: Sequence[Unit]) -> dict[Post, list[str]]:
    """List the units at each post, with those nearest to the fighting first."""
    table, ours = GridTable(battle), battle.allies_of(*{unit.side for unit in units})
    # Where the party stands must not give a hidden enemy away.
    foes = [u.at for u in battle.units.values() if u.side not in ours and u.on_field and not u.hidden]
    gates = [each.at for each in battle.machines.values() if each.gate and each.side in ours]
    aims = gates or foes or [(battle.field.width // 2, battle.field.height // 2)]
    middle = sum(x for x, _ in aims) // len(aims), sum(y for _, y in aims) // len(aims)
    gap = {unit.id: min(squares_apart(unit.at, aim) for aim in aims) for unit in units}

    def nearness(unit: Unit) -> tuple[bool, int, int]:
        across = abs(unit.at[0] - middle[0]) + abs(unit.at[1] - middle[1])
        return not unit.on_field, gap[unit.id] // SPAN, across

    def shoots(unit: Unit) -> bool:
        return UnitType.SKIRMISHER in unit.card.types

    ranked = sorted(units, key=nearness)
    crews = {each.guard for each in battle.machines.values() if not each.wall}
    troops = [unit for unit in ranked if unit.on_field and unit.id not in crews and not unit.hp]
    horse = [unit for unit in troops if UnitType.CAVALRY in unit.card.types or unit.flying]
    foot = [unit for unit in troops if unit not in horse and not shoots(unit)]
    on_walls = [unit for unit in troops if table.walls_under(unit.at)]
    posts = {
        Post.GATE: [unit for unit in foot if gates and gap[unit.id] <= 2 * SPAN],
        Post.FRONT: [unit for unit in foot if unit in on_walls] + [u for u in foot if u not in on_walls],
        Post.WALL: sorted(on_walls, key=lambda unit: not shoots(unit)),
        Post.SHOOTERS: [unit for unit in troops if shoots(unit) and unit not in horse],
        Post.BEHIND: [unit for unit in foot if gap[unit.id] >= gap[foot[0].id] + SPAN],
        Post.HORSE: sorted(horse, key=shoots),
        # A hero does better to ride along than to stay at the back with the artillery.
        Post.ANYWHERE: [unit for unit in ranked if unit.id not in crews] or ranked,
    }
    return {post: [unit.id for unit in each] for post, each in posts.items()}


def _standing_room(battle: GridBattle, side: str, place: int) -> Square:
    """Find a square for a lone hero: with their side's army, or else towards the west."""
    field = battle.field
    usual = (field.width // 4, field.height // 2)
    x, y = next((unit.at for unit in battle.units.values() if unit.side == side and unit.on_field), usual)
    board = field.board
    return board.nearest(board.all & ~field.masks(board)[0], board.clamp((x, y + 2 * place)))


def with_party(scenario: Json, battle: GridBattle, seats: Sequence[Seat], library: Library) -> Json:
    """Return a new battle's scenario with the party in its first army. `battle` is that scenario, set up."""
    side, namer = next(iter(battle.sides)), Namer(battle.piece_ids())
    ours = [unit for unit in battle.units.values() if unit.side == side]
    ids = [unit.id for unit in ours]
    seats = [seat.among(ids) for seat in seats]
    companies = companies_for(seats, _posts(battle, ours), ids, library)
    led, heroes = commanders(seats, companies), []
    for number, (seat, unit) in enumerate(zip(seats, companies, strict=True)):
        if seat.name:
            leads = filled({"leads": led.get(unit) == number})
            where = {"unit": unit} | leads if unit else {"at": _standing_room(battle, side, number)}
            heroes.append(whole_sheet(seat, library) | {"id": namer.id_for(seat.name), "side": side} | where)
    return handed_out(scenario, seats, led) | {"audience": {"sides": [side]}} | filled({"heroes": heroes})


class GridSeating(Seating):
    def __init__(self, battle: GridBattle, library: Library) -> None:
        self.battle, heroes = battle, list(map(GridTable(battle).hero, battle.heroes))
        self._alone = count()
        super().__init__(
            library,
            battle.sides,
            companies={
                unit.id: Company(unit.name, unit.side, unit.player, leader=unit.leader)
                for unit in battle.mustered()
                if unit.status not in (Status.FLED, Status.DESTROYED)
            },
            party={hero.id: hero for hero in heroes if hero.player},
            champions={hero.id: hero for hero in heroes if not hero.player},
            places={hero.id: (hero.unit or ALONE, hero.side) for hero in heroes},
            dice=battle.players,
            taken_ids=[*battle.piece_ids(), *battle.characters],
        )

    def posts(self, side: str) -> dict[Post, list[str]]:
        units = (self.battle.units[key] for key, each in self.companies.items() if each.side == side)
        return _posts(self.battle, list(units))

    def adding(self, sheet: Json, side: str, unit: str, *, leads: bool) -> list[Json]:
        alone = {"side": side, "at": _standing_room(self.battle, side, next(self._alone))}
        return [{"do": "add-hero", "hero": sheet | (self.moving(unit, leads=leads) if unit else alone)}]

    def editing(self, hero: str, keys: Json) -> Json:
        return {"do": "edit-hero", "hero": hero} | keys

    def detaching(self, unit: str) -> list[Json]:
        return [{"do": "brigade", "units": [unit], "name": ""}] if self.battle.units[unit].brigade else []

    def removing(self, hero: str) -> Json:
        return {"do": "remove", "units": [hero]}
