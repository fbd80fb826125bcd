"""What a name in an army's line stands for: creatures, a stock troop of some people, or a machine."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, listing, spellings
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import RATINGS, Size, UnitType

_ON = re.compile(r" (?:mounted on|on|riding) ", re.IGNORECASE)
# In feet. A thrown weapon falls short of it.
_BOWSHOT = 300


@dataclass(frozen=True)
class Troop:
    """One head of it. `rider` and `mount` have the keys of a scenario's creature."""

    rider: Json
    mount: Json | None
    # Whatever else its unit's card is given.
    card: Json

    @property
    def _parts(self) -> list[Json]:
        return [self.rider, self.mount] if self.mount else [self.rider]

    @property
    def space(self) -> int:
        return sum(Size(each.get("size", "medium")).space for each in self._parts)

    @property
    def weight(self) -> Fraction:
        return sum((RATINGS[str(each["cr"])] for each in self._parts), Fraction())

    def keys(self, heads: int) -> Json:
        mounts = [self.mount | {"count": heads, "mount": True}] if self.mount else []
        groups = [self.rider | {"count": heads}, *mounts]
        return self.card | {
            "creatures": [{k: v for k, v in each.items() if v not in (None, [])} for each in groups]
        }


def on_shelf(shelf: Mapping[str, Mapping[str, Any]], name: str) -> Json | None:
    return next((dict(shelf[key]) for key in spellings(name) if key in shelf), None)


def machine_named(name: str, library: Library) -> Json | None:
    usual = {"battering-ram": "ram", "tower": "siege-tower", "cauldron": "oil-cauldron"}
    found = on_shelf(library("machines"), next((usual[k] for k in spellings(name) if k in usual), name))
    if found and found.get("kind") == "wall":
        raise BadInput("a wall is part of the field, and not of an army")
    return found


def inferred(creatures: Sequence[Json]) -> Json:
    """The type and icon that a unit of these creatures would be expected to have."""
    riders = [each for each in creatures if not each.get("mount")]
    if len(riders) < len(creatures):
        wolves = any(word in fold(creatures[-1]["name"]) for word in ("worg", "wolf"))
        return {"types": [UnitType.CAVALRY]} | ({"icon": "wolf"} if wolves else {})
    if all(map(_shoots, riders)):
        return {"types": [UnitType.SKIRMISHER]}
    first = riders[0]
    if "dragon" in fold(first["name"]).split("-"):
        return {"icon": "dragon"}
    big = Size(first.get("size", "medium")).space > 1
    return {"icon": "wings"} if first.get("flying") else {"icon": "ogre"} if big else {}


def _shoots(creature: Json) -> bool:
    """It has a bow, and is better with that than hand to hand."""
    strength, dexterity = (creature.get("saves") or {}).get("strength", 0), creature.get("dexterity", 0)
    return (creature.get("range") or 0) >= _BOWSHOT and dexterity >= 2 and dexterity > strength


def troop_named(name: str, library: Library) -> Troop:
    if troop := _unmounted(name, library):
        return troop
    rider, *ridden = _ON.split(name, maxsplit=1)
    if not ridden or not (troop := _unmounted(rider, library)):
        raise _unknown(rider, library)
    steed = {"horse": "riding horse", "horses": "riding horse", "horseback": "riding horse"}
    if not (mount := on_shelf(library("creatures"), steed.get(fold(ridden[0]), ridden[0]))):
        raise _unknown(ridden[0], library)
    # Those who are bowmen by trade go on shooting from the saddle.
    archers = {"types": [UnitType.CAVALRY, UnitType.SKIRMISHER], "range": troop.card.get("range")}
    card = inferred([troop.rider, mount | {"mount": True}]) | (archers if "range" in troop.card else {})
    return Troop(troop.rider, mount, card)


def _unmounted(name: str, library: Library) -> Troop | None:
    creatures = library("creatures")
    if creature := on_shelf(creatures, name):
        return Troop(creature, None, inferred([creature]))
    if stock := on_shelf(library("troops"), name):
        return _stock(stock, {}, library)
    if people := _people(name, library):
        creature = _creature(people, people["name"], library)
        return Troop(creature, None, inferred([creature]))
    words = fold(name).split("-")[:12]
    for cut in range(1, len(words)):
        stock = on_shelf(library("troops"), "-".join(words[cut:]))
        if stock and (people := _people("-".join(words[:cut]), library)):
            return _stock(stock, people, library)
    return None


def _people(name: str, library: Library) -> Json | None:
    peoples = library("peoples")
    adjectives = {each["adjective"]: each for each in peoples.values() if "adjective" in each}
    if people := on_shelf({**peoples, **adjectives}, name):
        return people
    creature = on_shelf(library("creatures"), name)
    return {"name": creature["name"], "creature": creature["name"]} if creature else None


def _creature(entry: Json, name: str, library: Library) -> Json:
    own: Json = {key: entry[key] for key in ("speed", "size") if key in entry}
    return {**library("creatures")[fold(entry["creature"])], **own, "name": name}


def _stock(stock: Json, people: Json, library: Library) -> Troop:
    name = f"{people['name']} {stock['name'].lower()}" if people else stock["name"]
    # The stock troops are human already.
    own = people if people.get("name") not in (None, "Human") else stock
    steed = "mount" in stock and own.get("mount", stock["mount"])
    card: Json = {key: stock[key] for key in ("types", "range", "icon") if key in stock}
    return Troop(
        _creature(own, name, library), dict(library("creatures")[fold(steed)]) if steed else None, card
    )


def _unknown(name: str, library: Library) -> BadInput:
    stock, peoples = ([each["name"] for each in library(kind).values()] for kind in ("troops", "peoples"))
    names = [*stock, *peoples, *(f"{people} {troop.lower()}" for people in peoples for troop in stock)]
    names += [each["name"] for kind in ("machines", "creatures") for each in library(kind).values()]
    spelt, wanted = {fold(each): each for each in names}, min(spellings(name[:60]), key=len)
    near = difflib.get_close_matches(wanted, spelt, n=3)
    near = near or [key for key in spelt if wanted in key.split("-")][:3]
    offer = f" Did you mean {listing((spelt[key] for key in near), 'or')}?" if near else ""
    return BadInput(f'there is no creature, troop or machine "{name[:60]}".{offer}')
