"""A player's character in Foundry's dnd5e system, which is worked out much as its NPCs are."""

from battlemap.files.characters.figures import ClassLevels, Figures, ListedSpell, chief_caster
from battlemap.files.creatures import foundry
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.foundry.actor import Actor, system_of, unwrapped
from battlemap.files.creatures.foundry.armour import armour_class
from battlemap.files.creatures.stored import Stored
from battlemap.files.documents import require_within
from battlemap.files.library import library
from battlemap.rules.core.characters.sheets import MOST_LEVELS
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json

_ALWAYS = 2


def recognises(record: Json) -> bool:
    return foundry.recognises(record) and record.get("type") == "character"


def read(record: Json) -> Figures:
    document = Stored(record)
    game = document.text("_stats", "systemId") or document.text("flags", "exportSource", "system")
    if game not in ("", "dnd5e"):
        raise BadInput(f'is a character of the Foundry system "{shown(game)}", and only dnd5e is read')
    # An effect that adds to the maximum must not make one where none was typed.
    has_maximum = bool(system_of(document).get("attributes", "hp", "max"))
    _give_speed_of_race(document)
    actor = Actor(record)
    first = actor.system.text("details", "originalClass")
    items = sorted(actor.items_of("class"), key=lambda item: item.text("_id") != first)
    require_within(len(items), MOST_LEVELS, "classes")
    _name_levels(actor, items)
    block, classes = actor.block, [_class(actor, item) for item in items]
    figures = Figures(document.text("name"), classes, spells=[*map(_spell, actor.items_of("spell"))])
    figures.modifiers = {ability[:3]: modifier for ability, modifier in block.abilities.items()}
    maximum = actor.bonus(actor.system.get("attributes", "hp", "max"))
    block.read_defences(maximum if has_maximum else _hit_points(actor, items), armour_class(actor))
    foundry.read_speeds(actor)
    figures.hp, figures.ac, figures.speed = block.hp, block.ac, block.speeds.get("walk") or None
    if "dex" in figures.modifiers:
        figures.initiative = foundry.initiative_of(actor)
    caster = chief_caster(classes)
    if (ability := caster.casts_with if caster else actor.spellcasting) in figures.modifiers:
        figures.spell_dc = actor.dc(ability)
    figures.stealthy = actor.bonus(actor.system.get("skills", "ste", "value")) >= 1
    typed = {level: actor.system.number("spells", f"spell{level}", "override") for level in range(1, 10)}
    figures.typed_slots = {level: slots for level, slots in typed.items() if slots is not None}
    figures.take_remarks(block.assumed)
    return figures


def _give_speed_of_race(document: Stored) -> None:
    """From version 2.4 the walking speed is the race's, unless one is typed. Effects then add to it."""
    race = next((system_of(each) for each in document.tables("items") if each.text("type") == "race"), None)
    attributes = system_of(document).table("attributes")
    own = attributes.table("movement")
    speeds = own.table("speeds") if "speeds" in own else own
    if race and speeds.get("walk") in (None, ""):
        speeds.values["walk"] = race.get("movement", "walk") or race.get("movement", "speeds", "walk")
        own.values["units"] = own.get("units") or race.get("movement", "units")
        attributes.values["movement"] = own.values


def _identifier(item: Stored) -> str:
    return system_of(item).text("identifier") or fold(item.text("name"))


def _levels(item: Stored) -> int:
    return system_of(item).number("levels") or 0


def _advancements(item: Stored, kind: str) -> list[Stored]:
    """Return what a class gains with its levels. The latest versions keep these by id, and not in a list."""
    system = system_of(item)
    if isinstance(kept := system.get("advancement"), dict):
        system = Stored({"advancement": [*kept.values()]}, item.remarks)
    return [each for each in system.tables("advancement") if each.text("type") == kind]


def _name_levels(actor: Actor, classes: list[Stored]) -> None:
    """Let formulas name their levels, and what grows with those, such as a monk's speed."""
    actor.derived["details.level"] = sum(map(_levels, classes))
    for item in classes:
        actor.derived[f"classes.{_identifier(item)}.levels"] = levels = _levels(item)
        for each in _advancements(item, "ScaleValue"):
            steps = (
                each.get("configuration", "scale", str(n), "value")
                for n in range(min(levels, MOST_LEVELS), 0, -1)
            )
            name = each.text("configuration", "identifier") or fold(each.text("title"))
            if isinstance(value := next(filter(None, steps), 0), int | float):
                key = f"scale.{_identifier(item)}.{name}"
                actor.derived |= {key: value, f"{key}.value": value}


def _class(actor: Actor, item: Stored) -> ClassLevels:
    system, identifier = system_of(item), _identifier(item)
    subclass = next(
        (
            each
            for each in actor.items_of("subclass")
            if system_of(each).text("classIdentifier") == identifier
        ),
        Stored({}),
    )
    casting = ability = ""
    for data in (system, system_of(subclass)):
        # Early versions keep only the progression.
        stored = data.get("spellcasting")
        way = stored if isinstance(stored, str) else data.text("spellcasting", "progression")
        if way not in ("", "none"):
            casting = "artificer" if way == "half" and data.text("source", "rules") == "2024" else way
            ability = ("" if isinstance(stored, str) else data.text("spellcasting", "ability")) or ability
    # The identifier stays in English when the name is translated.
    known = fold(item.text("name")) not in library("classes") and fold(identifier) in library("classes")
    name, subclass_name = identifier if known else item.text("name"), subclass.text("name")
    return ClassLevels(name, _levels(item), subclass_name or system.text("subclass"), casting, ability)


def _hit_points(actor: Actor, classes: list[Stored]) -> int | None:
    """Return the maximum that follows from each level's hit die."""
    hp, total, recorded = actor.system.table("attributes", "hp"), 0, False
    for item in classes:
        system = system_of(item)
        sides = (system.text("hd", "denomination") or system.text("hitDice"))[1:4]
        usual = library("classes").get(fold(_identifier(item)), {}).get("hit_die", 8)
        die = int(sides) if sides.isdecimal() else usual
        rolls = next((each.table("value") for each in _advancements(item, "HitPoints")), Stored({}))
        recorded = recorded or bool(rolls)
        for level in range(1, min(_levels(item), MOST_LEVELS) + 1):
            roll = rolls.get(str(level)) or ("max" if level == 1 and item is classes[0] else "avg")
            gained = die if roll == "max" else die // 2 + 1 if roll == "avg" else rolls.number(str(level))
            total += max(1, (gained or 0) + actor.block.modifier("con"))
    total += actor.bonus(hp.get("bonuses", "level")) * sum(map(_levels, classes))
    total += actor.bonus(hp.get("bonuses", "overall"))
    # With no rolls on record, those that they have now may show that they rolled well.
    return (total if recorded else max(total, hp.number("value") or 0)) or None


def _spell(item: Stored) -> ListedSpell:
    data = system_of(item)
    # Version 5.1 parted the way of casting from whether it is prepared.
    method = data.text("method") or data.text("preparation", "mode")
    prepared = data.get("prepared") if "method" in data else data.get("preparation", "prepared")
    return ListedSpell(
        item.text("name"),
        cantrip=unwrapped(data.get("level")) in (0, "0"),
        prepared=None if prepared in (None, _ALWAYS) or method in ("always", "pact") else bool(prepared),
        takes_slot=method not in ("innate", "atwill", "ritual")
        and not item.get("flags", "dnd5e", "cachedFor"),
        source=data.text("sourceClass") or data.text("sourceItem").removeprefix("class:"),
        identifier=data.text("identifier"),
    )
