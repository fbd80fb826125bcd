"""A unit's figures as they stand, with its type and its advancements."""

from battlemap.rules.core.modifiers import Modifier, advantage, disadvantage
from battlemap.rules.locations.model.state import Advancement, Phase, Test, Unit
from battlemap.rules.locations.model.table import LocationTable

ADVANCEMENTS = {
    Advancement.PATHFINDERS: "Once a battle, a failed Move check succeeds.",
    Advancement.LUCKY_MASCOT: "Once a battle, it ignores being destroyed.",
    Advancement.IRON_GRIT: "Armour is 1 lower; none becomes 12.",
    Advancement.ROCK_STEADY: "Morale is 3 lower, to no less than 3.",
    Advancement.PROVEN_TACTICS: "Its own Ambush and Crushing Defeat results have no effect.",
    Advancement.NO_MERCY: "A target that it sends to a Morale check breaks without a roll.",
    Advancement.RAGE_OF_THE_GODS: "One more attack a turn, in whichever phase it is ordered.",
    Advancement.WEAPONMASTERS: "It attacks on d8s.",
    Advancement.HEROIC_AURA: "It and friends in its location have advantage on Morale checks.",
    Advancement.OWN_TRAIT: "A trait of the GM's invention.",
}


def armour(table: LocationTable, unit: Unit, *, dodging: bool = False) -> int | None:
    """Return the unit's Armour, if it has any. It is `dodging` when shot at while unengaged."""
    own = min(filter(None, (unit.armour, table.kind(unit).dodge if dodging else None)), default=None)
    if unit.has(Advancement.IRON_GRIT):
        return 12 if own is None else own - 1
    return own


def morale(unit: Unit) -> int:
    return min(unit.morale, max(3, unit.morale - 3)) if unit.has(Advancement.ROCK_STEADY) else unit.morale


def attacks(table: LocationTable, unit: Unit) -> int:
    """Return the unit's attacks in this phase, with Rage of the Gods unless that went on a shot."""
    spent = unit.id in table.turn.raged and table.turn.phase is not Phase.RANGED
    rage = unit.has(Advancement.RAGE_OF_THE_GODS) and not spent
    return table.kind(unit).attacks + rage


def moves(table: LocationTable, unit: Unit) -> int:
    hastened = any(friend == unit.id for _, friend in table.turn.activations.hastened)
    return max(table.kind(unit).moves, 2 if hastened else 1)


def attack_die(table: LocationTable, unit: Unit) -> int:
    return max(table.kind(unit).die, 8 if unit.has(Advancement.WEAPONMASTERS) else 0)


def modifiers(table: LocationTable, unit: Unit, test: Test) -> list[Modifier]:
    """Return the modifiers that the unit has on every roll of this kind."""
    found = [effect.modifier for effect in unit.effects if effect.test is test]
    if unit.broken:
        found.append(disadvantage("broken"))
    if test is Test.MORALE:
        auras = [each for each in table.line_up(unit.at, unit.side) if each.has(Advancement.HEROIC_AURA)]
        found += [advantage(f"Heroic aura of {each.short_name}") for each in auras[:1]]
    return found
