"""The map: locations joined by routes. Adjacency and range come from its graph."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from battlemap.rules.core.names import Word, find, fold, listing
from battlemap.rules.core.pictures import Frame, Image

# A grid battle reads this file for its troops' cards, and should not pay the 20 MB that networkx takes.
if TYPE_CHECKING:
    import networkx as nx

MOST_LOCATIONS = 500
MOST_ROUTES = 2000
FARTHEST = 30_000
Position = tuple[int, int]


class Terrain(Word):
    FAVOURABLE = "favourable"
    AVERAGE = "average"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very-difficult"
    IMPASSABLE = "impassable"

    @property
    def modifier(self) -> int:
        """The modifier to Move checks. Impassable ground counts as very difficult for a unit placed on it."""
        return {Terrain.FAVOURABLE: 1, Terrain.AVERAGE: 0, Terrain.DIFFICULT: -1}.get(self, -2)


class Landmark(Word):
    BANNER = "banner"
    CASTLE = "castle"
    GATE = "gate"
    WALL = "wall"
    TEMPLE = "temple"
    HOUSES = "houses"
    CAVE = "cave"
    CAMP = "camp"
    WOODS = "woods"
    HILLS = "hills"
    BRIDGE = "bridge"
    MARSH = "marsh"
    FIELDS = "fields"
    HARBOUR = "harbour"


class Backdrop(Word):
    COUNTRY = "country"
    CITY = "city"
    COAST = "coast"
    PASS = "pass"
    FORTRESS = "fortress"


@dataclass(frozen=True, slots=True)
class Location:
    id: str
    name: str
    position: Position
    terrain: Terrain = Terrain.AVERAGE
    cover: bool = False
    icon: Landmark = Landmark.BANNER


@dataclass(frozen=True, slots=True)
class Route:
    between: tuple[str, str]
    terrain: Terrain = Terrain.AVERAGE


@dataclass(frozen=True)
class Region:
    locations: dict[str, Location]
    routes: tuple[Route, ...] = ()
    backdrop: Backdrop = Backdrop.COUNTRY

    def __getitem__(self, location: str) -> Location:
        return self.locations[location]

    def find(self, name: str) -> Location:
        """Return the location with this id or, failing that, this name."""
        return self[self._spellings.get(fold(name)) or find(name, self.locations, "location")]

    def with_location(self, location: Location) -> "Region":
        """Return the map with this location added, or in place of the one that has its id."""
        return replace(self, locations=self.locations | {location.id: location})

    @cached_property
    def _spellings(self) -> dict[str, str]:
        names = {fold(each.name): key for key, each in self.locations.items()}
        return names | {fold(key): key for key in self.locations}

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        import networkx as nx

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.locations)
        graph.add_edges_from((*route.between, {"terrain": route.terrain}) for route in self.routes)
        return graph

    def frame_for(self, image: Image, width: float | None = None) -> Frame:
        """Return a frame for a picture, centred on the locations. With no width, it lies behind them all."""
        xs, ys = zip(*[each.position for each in self.locations.values()] or [(0, 0)], strict=True)
        tall = (max(ys) - min(ys) + 600) * image.width / image.height
        *_, width, height = image.frame(width or min(60_000, max(2400, max(xs) - min(xs) + 700, tall)))
        height = min(height, 100_000)
        return (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height

    def route(self, one: str, other: str) -> Terrain | None:
        terrain: Terrain | None = self.graph[one][other]["terrain"] if other in self.graph[one] else None
        return terrain

    def neighbours(self, location: str) -> list[str]:
        return list(self.graph[location])

    def ways_out(self, location: str, *, flying: bool = False) -> list[str]:
        """Return the neighbours that can be reached without crossing impassable terrain."""
        return [
            other
            for other in self.neighbours(location)
            if flying or Terrain.IMPASSABLE not in (self.route(location, other), self[other].terrain)
        ]

    @cached_property
    def _distances(self) -> dict[str, dict[str, int]]:
        return {}

    def distances(self, location: str) -> dict[str, int]:
        """Return the fewest routes, of any terrain, to each location that can be reached."""
        if location not in self._distances:
            import networkx as nx

            self._distances[location] = dict(nx.single_source_shortest_path_length(self.graph, location))
        return self._distances[location]

    def warnings(self, route: str) -> list[str]:
        """Say so if the map is in pieces. `route` is what the mode calls a route."""
        import networkx as nx

        pieces = list(nx.connected_components(self.graph))
        firsts = listing(
            self[next(key for key in self.locations if key in piece)].name for piece in pieces[:6]
        )
        return [f"The map is in {len(pieces)} pieces: no {route} joins {firsts}."] if len(pieces) > 1 else []
