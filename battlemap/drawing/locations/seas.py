"""Where the sea lies: off every beach, harbour and headland, and clear of every other place."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sin

from battlemap.drawing.locations.features import SHORES, Feature
from battlemap.drawing.locations.sites import Site, along, middle

# South comes first, and wins a tie.
_SIDES = (1j, 1, -1, -1j)


@dataclass(frozen=True)
class Sea:
    # The direction in which it lies.
    way: complex
    shores: Sequence[Site]
    sites: Sequence[Site]

    def shoreline(self, aside: float) -> float:
        """Return how far out the water begins, at a distance along the coast."""
        way, coast = self.way, self.way * 1j
        weights = {each: 1 / (200 + abs(along(each.at, coast) - aside)) ** 4 for each in self.shores}
        level = sum(along(each.at, way) * weight for each, weight in weights.items()) / sum(weights.values())
        level += self.sites[0].extent(way) - 30 + 34 * sin(aside / 210) + 14 * sin(aside / 83)
        for site in self.sites:
            if site not in self.shores or Feature.CLIFFS in site.features:
                past = max(0, abs(along(site.at, coast) - aside) - site.extent(coast))
                level = max(level, along(site.at, way) + site.extent(way) + 70 - past**2 / 160)
        return level


def _open_to(site: Site, way: complex, sites: Sequence[Site]) -> bool:
    """Return whether no other place stands between this one and a sea in that direction."""
    return not any(
        along(other.at - site.at, way) > 0
        and abs(along(other.at - site.at, way * 1j)) < 2 * site.extent(way * 1j)
        for other in sites
    )


def seas(sites: Sequence[Site], *, coastal: bool) -> list[Sea]:
    """Return the fewest seas that reach every shore. A `coastal` map has one even if it names no shore."""
    left, found = [each for each in sites if each.features & SHORES], []
    if coastal and sites and not left:
        return [Sea(1j, [max(sites, key=lambda each: each.at.imag)], sites)]
    facing = {way: [each for each in left if _open_to(each, way, sites)] for way in _SIDES}
    while any(facing.values()):
        centre = middle(sites)
        way = max(
            facing, key=lambda way: (len(facing[way]), sum(along(s.at - centre, way) for s in facing[way]))
        )
        found.append(Sea(way, shores := facing.pop(way), sites))
        facing = {way: [each for each in rest if each not in shores] for way, rest in facing.items()}
    return found
