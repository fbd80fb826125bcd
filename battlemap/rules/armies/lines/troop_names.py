"""What a name in an army's line stands for: creatures, a stock troop of some people, or a machine."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from battlemap.rules.armies.lines.lexicon import Lexicon, lexicon_of
from battlemap.rules.armies.lines.meaning import Meaning, meaning_of
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.names import fold, spellings
from battlemap.rules.core.schema import Library, adapter_for, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.uses import AbilityBook, AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.unit_card import RATINGS, Creature, UnitType
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.scenario.machine_specs import MachineEntry
from battlemap.rules.grid.scenario.unit_specs import GridCard

# In feet. A thrown weapon falls short of the first, and a shortbow or a crossbow of the second.
_BOWSHOT, _LONGBOW_SHOT = 300, 600
_OF_SHOOTING = re.compile(r"(?i)archer|bow(?:s|m[ae]n)?\b|scout|sniper|shooter|marksm[ae]n|skirmisher")


def on_shelf(shelf: Mapping[str, Mapping[str, Any]], name: str) -> Json | None:
    """Find a library's entry by its name, in the singular or the plural."""
    return next((dict(shelf[key]) for key in spellings(name) if key in shelf), None)


def machine_named(name: str, library: Library) -> Machine | None:
    """Return the ready-made machine that a name stands for, if there is one."""
    if not (found := meaning_of(name, lexicon_of(library)).machine):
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
    """Whether it is named for its bow, or is better with that than hand to hand."""
    if (reach := creature.range or 0) < _BOWSHOT:
        return False
    deft = creature.dexterity >= 2 and creature.dexterity > creature.save(Save.STRENGTH)
    # A skeleton's shortbow does no more than its sword, and a scout's longbow does.
    has_a_blade = any(not _OF_SHOOTING.search(attack.name) for attack in creature.attacks)
    return bool(_OF_SHOOTING.search(creature.name)) or (deft and (reach >= _LONGBOW_SHOT or not has_a_blade))


def _one_head(figures: Mapping[str, Any], library: Library, *, mount: bool = False) -> Heads:
    entry = validate(adapter_for(CreatureEntry), {**figures, "count": 1}, library)
    return Heads(entry.group().creature, 1, mount)


def troop_named(name: str, library: Library) -> Troop:
    """Return one head of what a name stands for, with its mount if it has one."""
    lexicon = lexicon_of(library)
    if not (meaning := meaning_of(name, lexicon)).is_clear or not (meaning.is_somebody or meaning.arms):
        raise BadInput(f'"{name[:60]}": say what they are, as in "200 orcs"')
    stock = _stock(meaning)
    rider = _rider(meaning, stock, lexicon, library)
    steed = _steed(meaning, stock, rider.creature)
    heads = (rider, _one_head(lexicon.creature(steed), library, mount=True)) if steed else (rider,)
    card = {key: stock[key] for key in ("types", "range", "icon") if key in stock}
    troop = Troop(fold(rider.creature.name), rider.creature.name, heads, usual_card(heads))
    if card and bool(steed) == ("mount" in stock) and not meaning.steed:
        troop = replace(troop, grid=validate(adapter_for(GridCard), card))
    elif "range" in card:
        # Those who are bowmen by trade go on shooting from the saddle.
        types = (UnitType.CAVALRY, UnitType.SKIRMISHER)
        troop = troop.with_grid(types=types if steed else types[1:], range=card["range"])
    elif not steed and meaning.mounted is not False and (meaning.mounted or "mount" in stock):
        troop = troop.with_grid(types=(UnitType.CAVALRY,))
    elif meaning.arms and troop.grid.types == (UnitType.SKIRMISHER,):
        # Elves with swords have put their bows by.
        troop = troop.with_grid(types=(UnitType.INFANTRY,))
    if (
        "type" in stock and bool(steed) == ("mount" in stock) and rider.creature.size.space == 1
    ) or "heads" in stock:
        troop = troop.with_locations(type=stock["type"])
    return troop.with_grid(ladders=True) if meaning.ladders else troop


def _stock(meaning: Meaning) -> Json:
    """Return the stock troop that they are. Of several, the first gives the figures and the rest arms."""
    # A sword or a lance adds nothing to those who are somebody already, and nor does a spear to archers.
    shoot = any("range" in each for each in meaning.roles)
    arms = [each for each in meaning.arms if "range" in each or (each["types"] == ["spear"] and not shoot)]
    stocks = [*meaning.roles, *arms[:1]] if meaning.is_somebody else meaning.arms
    stock = dict(stocks[0]) if stocks else {}
    for other in stocks[1:]:
        if "mount" in other:
            stock |= {"mount": other["mount"], "type": "cavalry"}
        elif other["types"] != ["infantry"]:
            stock = {key: stock[key] for key in ("name", "creature", "mount") if key in stock}
            stock |= {key: other[key] for key in ("types", "range") if key in other}
            stock["name"] = other["name"] if stock["name"] in ("Infantry", "Warrior") else stock["name"]
    if "mount" in stock and len(stocks) > 1:
        stock["types"] = ["cavalry", "skirmisher"] if "range" in stock else ["cavalry"]
    return stock


def _rider(meaning: Meaning, stock: Json, lexicon: Lexicon, library: Library) -> Heads:
    people, calling = meaning.people or {}, meaning.calling or {}
    # An ogre warband is made of ogres.
    role = {"name": stock["creature"]} if "heads" in stock else stock
    first, *rest = (each["name"] for each in (people, calling, role) if each)
    name = " ".join([first, *(each.lower() for each in rest)])
    # The stock troops and the callings are human already.
    own = people if people.get("name") != "Human" or not rest else {}
    figures = [lexicon.creature(each) for each in (own, calling) if each] or [lexicon.creature(stock)]
    if own and calling and own["name"] != figures[0]["name"]:
        # Dwarf guards are guards, but orc guards are no less than orcs.
        figures = figures[1:]
    best = max(figures, key=lambda each: RATINGS[_one_head(each, library).creature.cr])
    body = {key: figures[0][key] for key in ("speed", "size", "type", "flying") if key in figures[0]}
    body |= {key: own[key] for key in ("speed", "size") if key in own}
    return _one_head({**best, **body, "name": name}, library)


def _steed(meaning: Meaning, stock: Json, rider: Creature) -> Json | None:
    if meaning.steed:
        return meaning.steed
    # Nothing carries a centaur or an ogre, unless the GM says what.
    if meaning.mounted is False or not (meaning.mounted or "mount" in stock) or rider.size.space > 1:
        return None
    usual = stock.get("mount", "Riding Horse" if "range" in stock else "Warhorse")
    return {"creature": (meaning.people or {}).get("mount", usual)}
