"""All that a unit gets from its creatures, each with its reason, as its card lists it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from battlemap.rules.core.names import capitalised, counted, listing
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.definitions.creature_words import Affliction, Trait
from battlemap.rules.grid.magic.powers import powers_of, reactions_of, slots_left
from battlemap.rules.grid.magic.wording import ordinal, power_cost
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import GREAT_HP, Card, Creature

_IGNORED = {
    Affliction.FRIGHTENED: ("Not frightened", "a fear"),
    Affliction.CHARMED: ("Not charmed", "hypnotic pattern and confusion"),
    Affliction.RESTRAINED: ("Not restrained", "web and entangle"),
}


class CreatureLine(NamedTuple):
    """One thing that a unit gets. `ability` is the id of the one that it amounts to, if any."""

    name: str
    why: str
    ability: str = ""


def creature_lines(battle: GridBattle, unit: Unit) -> tuple[CreatureLine, ...]:
    card = unit.card
    if not (card.great_monster or card.siege_damage) and all(_is_ordinary(e.creature) for e in card.groups):
        return ()
    return (*_traits(battle, unit), *_against_spells(unit.card), *_casters(battle, unit))


def _is_ordinary(creature: Creature) -> bool:
    """Return whether it brings nothing, as most creatures do. Every view asks this of every unit."""
    special = creature.traits or creature.vulnerable or creature.condition_immune or creature.spell_names
    return not (special or creature.type in traits.LIFELESS or creature.size in traits.SIEGE_DICE)


def _who(card: Card, having: Callable[[Creature], object]) -> str:
    """Name the creatures of which something holds."""
    return listing(dict.fromkeys(each.creature.name for each in card.groups if having(each.creature)))


def _each_once(words: Iterable[str]) -> str:
    return listing(dict.fromkeys(words), "or")


def _traits(battle: GridBattle, unit: Unit) -> Iterator[CreatureLine]:
    card, rules = unit.card, battle.house_rules
    creatures = [group.creature for group in card.groups]
    if card.great_monster:
        fights = " It has no sides or rear, and its natural 1 is only a miss." if rules.traits else ""
        why = f"It is one creature of {GREAT_HP} hit points or more, so they are counted.{fights}"
        yield CreatureLine("Great monster", why)
    if traits.is_undead(card, rules):
        own = battle.book.abilities.get(traits.UNDEAD)
        does = plain_language(own) if own else "It makes no retreat checks and never routs."
        kinds = _each_once(f"{each.type}" for each in creatures)
        name = "Undead" if kinds == traits.UNDEAD else "Never routs"
        yield CreatureLine(name, f"Its creatures' type is {kinds}. {does}", traits.UNDEAD)
    if traits.regenerates(card, rules):
        does = "It regains 1 BR as its turn starts, unless fire or acid has hurt it since its last."
        yield CreatureLine("Regenerates" + ": burned" * unit.burned, f"Its creatures regenerate. {does}")
    if card.siege_damage:
        why = f"Its hits deal {card.siege_damage} to walls and machines. Edit the unit to change that."
        yield CreatureLine(f"Siege {card.siege_damage}", why)
    elif (dice := traits.siege_damage(card, rules)) != traits.USUAL_SIEGE_DAMAGE:
        sizes = _each_once(e.size.label for e in creatures if e.size in traits.SIEGE_DICE)
        siege = "a siege monster" if _who(card, lambda each: Trait.SIEGE_MONSTER in each.traits) else ""
        why = f"It is {listing(filter(None, (sizes, siege)))}, so its hits deal {dice} to walls and machines."
        yield CreatureLine(f"Siege {dice}", why)


def _against_spells(card: Card) -> Iterator[CreatureLine]:
    for kind in sorted({kind for group in card.groups for kind in group.creature.vulnerable}):
        who = listing(dict.fromkeys(g.creature.name for g in card.groups if kind in g.creature.vulnerable))
        yield CreatureLine(f"Vulnerable to {kind}", f"{who}: double {kind} damage, after the save.")
    if who := _who(card, lambda each: Trait.MAGIC_RESISTANCE in each.traits):
        yield CreatureLine("Magic Resistance", f"{who}: advantage on saves against spells.")
    for affliction, (name, ignored) in _IGNORED.items():
        immune = (g.creature.name for g in card.groups if affliction in g.creature.condition_immune)
        if who := listing(dict.fromkeys(immune)):
            yield CreatureLine(name, capitalised(f"{who} cannot be {affliction}, and so ignores {ignored}."))


def _casters(battle: GridBattle, unit: Unit) -> Iterator[CreatureLine]:
    for creature in dict.fromkeys(each.creature for each in unit.card.groups if each.creature.spell_names):
        spells = [
            e for e in (*powers_of(unit, battle), *reactions_of(unit, battle)) if e.caster == creature.name
        ]
        if not spells:
            continue
        counts = enumerate(zip(slots_left(unit, creature), creature.slots, strict=True), 1)
        slots = [(level, left, most) for level, (left, most) in counts if most]
        named = ", ".join(f"{each.spell.name} ({power_cost(each).removesuffix(' level')})" for each in spells)
        levels = ", ".join(f"{ordinal(level)} {left}/{most}" for level, left, most in slots)
        left_in_all = f", {counted(sum(left for _, left, _ in slots), 'slot')}" if slots else ""
        why = f"{creature.name}: {named}." + (f" Slots: {levels}." if slots else "")
        yield CreatureLine(f"Casts at DC {spells[0].dc}{left_in_all}", why)
