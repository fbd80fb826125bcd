"""What a name in an army's line stands for: creatures, a stock troop of some people, or a machine."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.names import fold, listing, spellings
from battlemap.rules.core.schema import Library, adapter_for, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.uses import AbilityBook, AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.unit_card import Creature, UnitType
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.scenario.machine_specs import MachineEntry
from battlemap.rules.grid.scenario.unit_specs import GridCard

MOUNTED_ON = re.compile(r" (?:mounted on|on|riding) ", re.IGNORECASE)
# In feet. A thrown weapon falls short of it.
_BOWSHOT = 300


class UnknownWord(BadInput):
    def __init__(self, message: str, word: str, candidates: tuple[str, ...]) -> None:
        super().__init__(message)
        self.word, self.candidates = word, candidates


def on_shelf(shelf: Mapping[str, Mapping[str, Any]], name: str) -> Json | None:
    """Find a library's entry by its name, in the singular or the plural."""
    return next((dict(shelf[key]) for key in spellings(name) if key in shelf), None)


def machine_named(name: str, library: Library) -> Machine | None:
    """Return the ready-made machine that a name stands for, if there is one."""
    usual = {"battering-ram": "ram", "tower": "siege-tower", "cauldron": "oil-cauldron"}
    found = on_shelf(library("machines"), next((usual[k] for k in spellings(name) if k in usual), name))
    if not found:
        return None
    if found.get("kind") == "wall":
        raise BadInput("a wall is part of the field, and not of an army")
    entry = validate(adapter_for(MachineEntry), found | {"id": fold(found["name"]), "at": (0, 0)}, library)
    return entry.machines("", AbilityGiver(AbilityBook()))[0]


def usual_card(heads: Sequence[Heads]) -> GridCard:
    """Return the type and icon that a unit of these creatures would be expected to have."""
    riders = [each.creature for each in heads if not each.mount]
    if len(riders) < len(heads):
        if any(word in fold(heads[-1].creature.name) for word in ("worg", "wolf")):
            return GridCard(types=(UnitType.CAVALRY,), icon=Icon.WOLF)
        return GridCard(types=(UnitType.CAVALRY,))
    if all(map(_shoots, riders)):
        return GridCard(types=(UnitType.SKIRMISHER,))
    if "dragon" in fold(riders[0].name).split("-"):
        return GridCard(icon=Icon.DRAGON)
    if riders[0].flying:
        return GridCard(icon=Icon.WINGS)
    return GridCard(icon=Icon.OGRE) if riders[0].size.space > 1 else GridCard()


def _shoots(creature: Creature) -> bool:
    """Whether it has a bow, and is better with that than hand to hand."""
    deft = creature.dexterity >= 2 and creature.dexterity > creature.save(Save.STRENGTH)
    return deft and (creature.range or 0) >= _BOWSHOT


def _one_head(figures: Json, library: Library, *, mount: bool = False) -> Heads:
    entry = validate(adapter_for(CreatureEntry), figures | {"count": 1}, library)
    return Heads(entry.group().creature, 1, mount)


def _troop_of(*heads: Heads, card: GridCard | None = None) -> Troop:
    name = heads[0].creature.name
    return Troop(fold(name), name, heads, card or usual_card(heads))


def troop_named(name: str, library: Library) -> Troop:
    """Return one head of what a name stands for, with its mount if it has one."""
    name = (on_shelf(library("words"), name) or {}).get("means", name)
    if troop := _unmounted(name, library):
        return troop
    rider, *ridden = MOUNTED_ON.split(name, maxsplit=1)
    if not ridden or not (troop := _unmounted(rider, library)):
        raise _unknown(rider, library)
    steed = {"horse": "riding horse", "horses": "riding horse", "horseback": "riding horse"}
    if not (mount := on_shelf(library("creatures"), steed.get(fold(ridden[0]), ridden[0]))):
        raise _unknown(ridden[0], library)
    mounted = _troop_of(troop.heads[0], _one_head(mount, library, mount=True))
    if not troop.grid.range:
        return mounted
    # Those who are bowmen by trade go on shooting from the saddle.
    types = (UnitType.CAVALRY, UnitType.SKIRMISHER)
    return mounted.with_grid(types=types, range=troop.grid.range)


def _unmounted(name: str, library: Library) -> Troop | None:
    if creature := on_shelf(library("creatures"), name):
        return _troop_of(_one_head(creature, library))
    if stock := on_shelf(library("troops"), name):
        return _stock(stock, {}, library)
    if people := _people(name, library):
        return _troop_of(_creature(people, people["name"], library))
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


def _creature(entry: Json, name: str, library: Library) -> Heads:
    own: Json = {key: entry[key] for key in ("speed", "size") if key in entry}
    return _one_head({**library("creatures")[fold(entry["creature"])], **own, "name": name}, library)


def _stock(stock: Json, people: Json, library: Library) -> Troop:
    name = f"{people['name']} {stock['name'].lower()}" if people else stock["name"]
    # The stock troops are human already.
    own = people if people.get("name") not in (None, "Human") else stock
    heads = [_creature(own, name, library)]
    if "mount" in stock and (steed := own.get("mount", stock["mount"])):
        heads.append(_one_head(dict(library("creatures")[fold(steed)]), library, mount=True))
    card = {key: stock[key] for key in ("types", "range", "icon") if key in stock}
    return _troop_of(*heads, card=validate(adapter_for(GridCard), card))


def _unknown(name: str, library: Library) -> BadInput:
    stock, peoples = ([each["name"] for each in library(kind).values()] for kind in ("troops", "peoples"))
    names = [*stock, *peoples, *(f"{people} {troop.lower()}" for people in peoples for troop in stock)]
    names += [each["name"] for kind in ("machines", "creatures") for each in library(kind).values()]
    spelt, wanted = {fold(each): each for each in names}, min(spellings(name[:60]), key=len)
    near = difflib.get_close_matches(wanted, spelt, n=3)
    near = near or [key for key in spelt if wanted in key.split("-")][:3]
    offer = f" Did you mean {listing((spelt[key] for key in near), 'or')}?" if near else ""
    message = f'there is no creature, troop or machine "{name[:60]}".{offer}'
    return UnknownWord(message, name, tuple(spelt[key] for key in near))
