"""A location scenario, and the battle that it sets up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field

from battlemap.rules.core.errors import BadInput, in_entry, within
from battlemap.rules.core.names import capitalised, find, fold
from battlemap.rules.core.pictures import Frame, Picture, with_portraits
from battlemap.rules.core.schema import Library, Name, OneOrMore, Prose, Schema, adapter_for, validate
from battlemap.rules.core.sides import Roller, Side, SideEntry, declare_sides, rollers_of, with_sides
from battlemap.rules.core.story.specs import WithStory
from battlemap.rules.locations.model.book import Book, BookEntry, CriticalEvent, Peril, Twist, UnitType
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.model.layout import lay_out
from battlemap.rules.locations.model.region import (
    MOST_LOCATIONS,
    MOST_ROUTES,
    Backdrop,
    Landmark,
    Location,
    Region,
    Route,
    Terrain,
)
from battlemap.rules.locations.model.state import (
    ENEMY,
    MOST_PCS,
    MOST_UNITS,
    PARTY,
    LocationBattle,
    Phase,
    Play,
    Turn,
    Unit,
)
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.moving import require_face_to_face
from battlemap.rules.locations.orders import Coordinate, Events, Score
from battlemap.rules.locations.scenario.unit_specs import PcEntry, UnitEntry
from battlemap.rules.locations.spotlight import scenes
from battlemap.rules.locations.spotlight.party import enrol

MOST_ENTRIES = 200
E = TypeVar("E", bound=BookEntry)
Pair = Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)]


class LocationEntry(Schema):
    id: Name
    name: Name | None = None
    terrain: Terrain = Terrain.AVERAGE
    cover: bool = False
    icon: Landmark = Landmark.BANNER
    position: tuple[Coordinate, Coordinate] | None = None

    def location(self) -> Location:
        name = self.name or capitalised(self.id)
        return Location(self.id, name, self.position or (0, 0), self.terrain, self.cover, self.icon)


class MapEntry(Schema):
    image: Picture | None = None
    frame: Frame | None = None


class RouteEntry(Schema):
    between: Pair
    terrain: Terrain = Terrain.AVERAGE


def _entries(model: type[E], own: Sequence[E], library: Library) -> dict[str, E]:
    """Return the built-in entries and the GM's own, which replace any with their name or their number."""
    adapter = adapter_for(model)
    found = {key: validate(adapter, dict(entry)) for key, entry in library(model.kind).items()}
    for number, entry in enumerate(own, start=1):
        face = getattr(entry, "number", None) or getattr(found.get(entry.id), "number", None)
        with in_entry(model.kind, number, entry.name):
            if any(
                each.id == entry.id or (face and getattr(each, "number", 0) == face)
                for each in own[: number - 1]
            ):
                raise BadInput("an earlier entry has that name or number")
        found = shelve(found, entry)
    return found


def shelve(entries: dict[str, E], entry: E) -> dict[str, E]:
    """Return the entries with this one added. One that loses its face of the d20 takes any left empty."""
    vacated = getattr(entries.get(entry.id), "number", None)
    if not (face := getattr(entry, "number", None) or vacated):
        return entries | {entry.id: entry}
    displaced = {
        key: other.model_copy(update={"number": vacated})
        for key, other in entries.items()
        if getattr(other, "number", None) == face
    }
    return entries | displaced | {entry.id: entry.model_copy(update={"number": face})}


def region_of(entries: Sequence[LocationEntry], ways: Sequence[RouteEntry], backdrop: Backdrop) -> Region:
    locations: dict[str, Location] = {}
    for number, entry in enumerate(entries, start=1):
        if fold(entry.id) in locations:
            raise BadInput(f'locations #{number} ("{entry.id}"): an earlier location has that id')
        locations[fold(entry.id)] = entry.location()
    region = Region({each.id: each for each in locations.values()})
    routes: dict[frozenset[str], Route] = {}
    for number, route in enumerate(ways, start=1):
        with in_entry("routes", number):
            one, other = (region.find(name).id for name in route.between)
            if one == other:
                raise BadInput(f"it leads from {one} to itself")
            if frozenset((one, other)) in routes:
                raise BadInput(f"{one} and {other} are joined twice")
            routes[frozenset((one, other))] = Route((one, other), route.terrain)
    region = replace(region, routes=tuple(routes.values()), backdrop=backdrop)
    positions = lay_out(region.graph, {entry.id: entry.position for entry in entries if entry.position})
    return replace(
        region, locations={k: replace(v, position=positions[k]) for k, v in region.locations.items()}
    )


class LocationScenario(WithStory):
    mode: str = "locations"
    name: Name = "A location battle"
    description: Prose = ""
    play: Annotated[tuple[Play, ...], OneOrMore, Field(min_length=1, max_length=2)] = tuple(Play)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    backdrop: Backdrop = Backdrop.COUNTRY
    map: MapEntry = Field(default_factory=MapEntry)
    locations: Annotated[tuple[LocationEntry, ...], Field(max_length=MOST_LOCATIONS)] = ()
    routes: Annotated[tuple[RouteEntry, ...], Field(max_length=MOST_ROUTES)] = ()
    sides: Annotated[tuple[SideEntry, ...], Field(max_length=2)] = ()
    units: Annotated[tuple[UnitEntry, ...], Field(max_length=MOST_UNITS)] = ()
    engagements: Annotated[tuple[Pair, ...], Field(max_length=MOST_UNITS)] = ()
    party: Annotated[tuple[PcEntry, ...], Field(max_length=MOST_PCS)] = ()
    phase: Phase | None = None
    event_points: Score = 0
    victory_points: Score = 0
    queue: Events = ()
    struck: Events = ()
    planned: scenes.Planned = ()
    climax: scenes.ClimaxEntry | None = None
    unit_types: Annotated[tuple[UnitType, ...], Field(max_length=MOST_ENTRIES)] = ()
    events: Annotated[tuple[CriticalEvent, ...], Field(max_length=MOST_ENTRIES)] = ()
    twists: Annotated[tuple[Twist, ...], Field(max_length=MOST_ENTRIES)] = ()
    perils: Annotated[tuple[Peril, ...], Field(max_length=MOST_ENTRIES)] = ()
    players: dict[Name, Roller] = Field(default_factory=dict)
    gm_dice: Roller = Roller.APP

    def battle(self, library: Library) -> LocationBattle:
        book = Book(
            _entries(UnitType, self.unit_types, library),
            _entries(CriticalEvent, self.events, library),
            _entries(Twist, self.twists, library),
            _entries(Peril, self.perils, library),
        )
        play = tuple(each for each in Play if each in self.play)
        battle = LocationBattle(
            **self.given("name", "description", "house_rules", "event_points", "victory_points", "gm_dice"),
            region=region_of(self.locations, self.routes, self.backdrop),
            book=book,
            sides=self._sides(),
            units={},
            party={},
            play=play,
            turn=Turn(Phase.FINAL),
            queue=self._events("queue", book),
            struck=self._events("struck", book),
        )
        if self.phase not in (None, Phase.FINAL, *battle.phases):
            raise BadInput(f'phase: there is no {self.phase} phase when only "{play[0]}" is in play')
        table = LocationTable(replace(battle, turn=Turn(self.phase or battle.phases[0])))
        self._deploy(table)
        if image := self.map.image:
            table.amend(image=image, frame=self.map.frame or battle.region.frame_for(image))
        for number, entry in enumerate(self.party, start=1):
            with in_entry("party", number, entry.name):
                enrol(table, entry)
        scenes.plan(table, scenes.PlanScenes.model_construct(planned=self.planned))
        with within("climax"):
            scenes.prepare_climax(table, scenes.PrepareClimax.model_construct(climax=self.climax))
        return table.commit()

    def _deploy(self, table: LocationTable) -> None:
        units, held_back = self._muster(table), {entry.id for entry in self.units if entry.held_back}
        table.amend(
            units={key: unit for key, unit in units.items() if key not in held_back},
            reserves={key: unit for key, unit in units.items() if key in held_back},
            portraits=with_portraits({}, (entry.picture for entry in self.units)),
            players=rollers_of(
                self.players, (each.player or "" for kind in (self.units, self.party) for each in kind)
            ),
        )
        table.amend(units=self._engage(table))

    def _events(self, key: str, book: Book) -> tuple[str, ...]:
        found = []
        for number, name in enumerate(getattr(self, key), start=1):
            with in_entry(key, number):
                found.append(book.find_event(name))
        return tuple(found)

    def _sides(self) -> dict[str, Side]:
        entries = {PARTY: SideEntry(id=PARTY, name="The party"), ENEMY: SideEntry(id=ENEMY, name="The enemy")}
        for number, entry in enumerate(declare_sides(self.sides), start=1):
            if (key := fold(entry.id)) not in entries:
                raise BadInput(
                    f'sides #{number} ("{entry.id}"): a location battle\'s sides are "party" and "enemy"'
                )
            entries[key] = entry.model_copy(update={"id": key, "name": entry.name or entries[key].name})
        return with_sides({}, entries.values())

    def _muster(self, table: LocationTable) -> dict[str, Unit]:
        units: dict[str, Unit] = {}
        ids = {entry.id: None for entry in self.units}
        for number, entry in enumerate(self.units, start=1):
            with in_entry("units", number, entry.id):
                if fold(entry.id) in units:
                    raise BadInput("an earlier unit has that id")
                units[fold(entry.id)] = entry.unit(table, number, ids)
        return {unit.id: unit for unit in units.values()}

    def _engage(self, table: LocationTable) -> dict[str, Unit]:
        units = table.battle.units
        spelt = {fold(key): key for key in units}
        opponents: dict[str, dict[str, None]] = {key: {} for key in units}
        for number, pair in enumerate(self.engagements, start=1):
            with in_entry("engagements", number):
                one, other = (spelt.get(fold(name)) or find(name, units, "unit") for name in pair)
                require_face_to_face(table, units[one], units[other])
                opponents[one][other] = opponents[other][one] = None
        return {key: replace(unit, engaged=tuple(opponents[key])) for key, unit in units.items()}
