"""The cards of units, commanders and machines, to print and hand out."""

from collections.abc import Iterable

from battlemap.rules.core.characters import Role
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import listing
from battlemap.rules.core.sides import Emblem, Side
from battlemap.rules.core.views import PrintedCard
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.effects.harm import DAMAGE_A_POINT, MOST_A_DEED
from battlemap.rules.grid.effects.wording import condition_text
from battlemap.rules.grid.magic.feature_wording import feature_text, uses_text
from battlemap.rules.grid.magic.wording import ordinal, plain_words
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit_card import Creature
from battlemap.rules.grid.views.gm import AbilityView, HeroView, MachineView, UnitView

_A_ROW_OF_BOXES = 20
NOBODY = Side("", "Nobody's", "#6B5F4A", Emblem.TOWER)


def _ability_lines(abilities: Iterable[AbilityView], *holders: Holder) -> list[tuple[str, str]]:
    held = [each.ability for each in abilities if not holders or each.ability.holder in holders]
    return [(ability.name, plain_language(ability)) for ability in held]


def unit_card(shown: UnitView) -> PrintedCard:
    unit, card = shown.unit, shown.unit.card
    figures = (
        ("BR", f"{unit.br}/{card.br}"),
        *([("Hit points", f"{shown.hp[0]}/{shown.hp[1]}")] if shown.hp else []),
        ("Attack", signed(shown.attack)),
        ("DR", str(shown.dr)),
        ("Speed", str(shown.speed)),
        ("Range", str(shown.range)),
        ("Initiative", signed(shown.initiative)),
        ("Stealth", signed(shown.stealth)),
        ("Perception", signed(card.perception)),
        ("Passive", str(card.passive_perception)),
        ("Morale", signed(shown.morale.modifier)),
    )
    leader = shown.commander
    lines = [
        ("Creatures", ", ".join(f"{group.count} × {group.creature.name}" for group in card.groups)),
        ("Each has", "; ".join(creature_text(group.creature, len(card.groups) > 1) for group in card.groups)),
        ("Commander", "None" if not leader else leader.name if card.great_monster else leader.title),
        (
            "Now",
            ", ".join([shown.morale.label + " morale", *(c.replace("-", " ") for c in shown.conditions)]),
        ),
        ("Mans", shown.machine.name if shown.machine else ""),
        *((each.name, each.why) for each in shown.from_creatures),
        *_ability_lines(shown.other_abilities, Holder.UNIT),
        *((each.spell.name, plain_words(each.spell)) for each in shown.powers if not each.caster),
        *((each.name, condition_text(each)) for each in shown.timed),
        ("Player", unit.player),
        ("GM's notes", card.notes),
    ]
    kinds = card.kind + (", flying" if card.flying else "")
    subtitle = f"{kinds} · {shown.side.name}" + ("" if unit.fighting else f" · {unit.status.label}")
    held = tuple(line for line in lines if line[1])
    # A mighty monster needs the room for its lines, and has its hit points to count by.
    track = None if shown.hp and card.br > _A_ROW_OF_BOXES else (unit.br, card.br)
    return PrintedCard(unit.id, shown.side, unit.name, subtitle, figures, held, track=track)


def commander_cards(shown: UnitView) -> list[PrintedCard]:
    commander = shown.commander
    abilities = _ability_lines(shown.abilities, Holder.COMMANDER)
    if not commander or commander.role is Role.HERO or not (commander.name or abilities):
        return []
    figures = (
        ("Charisma", signed(commander.charisma)),
        ("Strength", signed(commander.strength)),
        ("Stealthy", "yes" if commander.stealthy else "no"),
    )
    lines = (("Leads", shown.unit.name), *abilities)
    subtitle = f"Commander · {shown.side.name}"
    return [
        PrintedCard(shown.unit.id, shown.side, commander.title, subtitle, figures, lines, icon="commander")
    ]


_DEEDS = (
    ("Fight", f"Roll one round: {DAMAGE_A_POINT} damage is 1 BR, up to {MOST_A_DEED}."),
    ("Hearten", "Rally or cheer a friend within 60 ft."),
    ("Challenge", "Duel an enemy's commander."),
    ("Stunt", "Try anything else, against a DC."),
)


def _uses(feature: Spell, hero: Hero) -> str:
    return f"({left})" if (left := uses_text(feature, hero)) else ""


def hero_card(shown: HeroView, unit: str) -> PrintedCard:
    hero = shown.hero
    figures = [] if hero.hp is None else [("Hit points", f"{hero.hp}/{hero.full_hp}")]
    figures += [("AC", str(hero.ac))] if hero.ac else []
    figures += [("Charisma", signed(hero.charisma)), ("Initiative", signed(hero.initiative))]
    figures += [("Range", str(hero.range or "–"))]
    if shown.spells:
        figures.append(("Spell DC", str(hero.spell_dc)))
    levels = range(max((spell.level for spell in shown.spells), default=0) + 1)
    lines = [
        ("Leads" if shown.leads else "With", unit),
        ("Player", hero.player),
        ("Deeds", f"One a turn, with {10 * hero.speed} ft to dash out and back."),
        *_DEEDS,
        *((each.name, f"{feature_text(each, hero)} {_uses(each, hero)}".strip()) for each in shown.features),
        ("Slots", slots_text(hero)),
        ("Harm", hero.harm_text),
        *(
            (
                f"{ordinal(n)} level" if n else "At will",
                ", ".join(s.name for s in shown.spells if s.level == n),
            )
            for n in levels
        ),
        *_ability_lines(shown.abilities),
        ("GM's notes", hero.notes),
    ]
    subtitle = f"Level {hero.level} {hero.character_class or 'hero'} · {shown.side.name}"
    if not hero.fighting:
        subtitle += f" · {hero.fate.label}"
    held = tuple(line for line in lines if line[1])
    return PrintedCard(
        hero.id, shown.side, hero.name, subtitle, tuple(figures), held, icon=hero.icon or "hero"
    )


def slots_text(hero: Hero) -> str:
    counts = enumerate(zip(hero.slots, hero.full_slots, strict=True), 1)
    return ", ".join(f"{ordinal(level)} {left}/{most}" for level, (left, most) in counts if most)


def creature_text(creature: Creature, named: bool = False) -> str:
    parts = [
        f"{creature.hit_points} hp",
        f"AC {creature.armour_class}{' (assumed)' if creature.assumed else ''}",
    ]
    if creature.resists:
        parts.append(f"resists {listing(creature.resists)}")
    if creature.immune:
        parts.append(f"immune to {listing(creature.immune)}")
    return (f"{creature.name}: " if named else "") + ", ".join(parts)


def machine_card(shown: MachineView) -> PrintedCard:
    machine, side = shown.machine, shown.side or NOBODY
    figures = [("Hit points", f"{machine.hp}/{machine.full_hp}"), ("AC", str(machine.ac))]
    figures.append(("Speed", str(machine.speed)))
    if machine.range is not None:
        figures += [("Range", str(machine.range)), ("To hit", signed(machine.bonus))]
        figures += [("Damage", machine.damage or "none"), ("Casualties", machine.casualties)]
    now = [*shown.conditions, "flammable"] if machine.flammable else shown.conditions
    lines = [
        ("Now", ", ".join(now).replace("-", " ")),
        *_ability_lines(shown.abilities),
        ("GM's notes", machine.notes),
    ]
    held, track = tuple(line for line in lines if line[1]), (machine.hp, machine.full_hp)
    subtitle = f"{machine.kind.label} · {side.name}"
    return PrintedCard(machine.id, side, machine.name, subtitle, tuple(figures), held, track=track)
