"""A character as D&D Beyond's character service gives it. It stores what a figure is made of."""

from battlemap.files.characters.beyond_modifiers import Modifiers, ability_of
from battlemap.files.characters.figures import ClassLevels, Figures, ListedSpell, chief_caster
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_KINDS_OF_ARMOUR = {"Light Armor": _LIGHT, "Medium Armor": _MEDIUM, "Heavy Armor": _HEAVY, "Shield": _SHIELD}
# The ids of what a player may type under Customize.
_TYPED_AC, _MAGIC_BONUS, _OTHER_BONUS, _TYPED_ARMOUR = 1, 2, 3, 4
_FIXED_HIT_POINTS = _WALKING = 1


def recognises(record: Json) -> bool:
    inner = _unwrapped(record)
    return _is_refusal(record) or "baseHitPoints" in inner or {"classes", "stats"} <= inner.keys()


def _unwrapped(record: Json) -> Json:
    for envelope in ("data", "character"):
        if isinstance(record.get(envelope), dict):
            record = record[envelope]
    return record


def _is_refusal(record: Json) -> bool:
    return record.get("success") is False or "errorCode" in _unwrapped(record)


def read(record: Json) -> Figures:
    data = Stored(_unwrapped(record))
    if _is_refusal(record):
        said = shown(data.text("serverMessage") or data.text("errorMessage") or record.get("message") or "")
        quoted = f' ("{said}")' if said else ""
        raise BadInput(
            f"is an error from D&D Beyond{quoted}, and holds no character."
            " Set the character's privacy to Public, and save it again"
        )
    entries = sorted(data.tables("classes"), key=lambda each: not each.flag("isStartingClass"))
    if any("definition" not in each for each in entries):
        raise BadInput("is in a layout that D&D Beyond no longer uses. Save the character again")
    mods, classes = Modifiers(data), [*map(_class, entries)]
    figures = Figures(data.text("name"), classes, data.text("username"), mods.abilities)
    worn = _worn(mods)
    figures.hp, figures.speed = _hit_points(data, entries, mods), _speed(data, mods, worn)
    if "dex" in mods.abilities:
        figures.ac = _armour_class(data, mods, worn)
        half = mods.proficiency // 2 if mods.of("half-proficiency", "initiative") else 0
        trained = mods.proficiency if mods.of("proficiency", "initiative") else half
        figures.initiative = mods.abilities["dex"] + mods.bonus("initiative") + trained
    if (caster := chief_caster(classes)) and caster.casts_with in mods.abilities:
        bonus = mods.bonus("spell-save-dc") + mods.bonus(f"{fold(caster.name)}-spell-save-dc")
        figures.spell_dc = 8 + mods.proficiency + mods.abilities[caster.casts_with] + bonus
    figures.stealthy = bool(mods.of("proficiency", "stealth") or mods.of("expertise", "stealth"))
    figures.spells = _spells(data, entries)
    figures.take_remarks(data.remarks)
    return figures


def _class(entry: Stored) -> ClassLevels:
    own, subclass = entry.table("definition"), entry.table("subclassDefinition")
    ability = ability_of(own, "spellCastingAbilityId") or ability_of(subclass, "spellCastingAbilityId")
    rules, casting = own.table("spellRules"), ""
    # Every class has these rules, whether it casts or not. A warlock's are not those of Pact Magic.
    if (own.flag("canCastSpells") or subclass.flag("canCastSpells")) and fold(own.text("name")) != "warlock":
        half = "artificer" if rules.number("multiClassSpellSlotRounding") == 2 else "half"
        casting = {1: "full", 2: half, 3: "third"}.get(rules.number("multiClassSpellSlotDivisor") or 0, "")
    casting = "pact" if "Profane Soul" in subclass.text("name") else casting
    return ClassLevels(own.text("name"), entry.number("level") or 0, subclass.text("name"), casting, ability)


def _hit_points(data: Stored, classes: list[Stored], mods: Modifiers) -> int | None:
    if typed := data.number("overrideHitPoints"):
        return typed
    base = data.number("baseHitPoints")
    dice = [(each.number("definition", "hitDice") or 0, each.number("level") or 0) for each in classes]
    # With fixed hit points the site goes by the dice, and may leave an old roll in the file.
    if data.number("preferences", "hitPointType") == _FIXED_HIT_POINTS and dice and min(dice)[0]:
        base = dice[0][0] // 2 - 1 + sum((die // 2 + 1) * levels for die, levels in dice)
    if not base:
        return None
    by_level = sum(
        mods.value(each) * mods.levels_for(each) for each in mods.of("bonus", "hit-points-per-level")
    )
    bonus = by_level + (data.number("bonusHitPoints") or 0)
    return max(1, base + mods.level * mods.abilities.get("con", 0) + bonus)


def _worn(mods: Modifiers) -> dict[int, int]:
    """Return the AC of the best armour of each kind that they have on."""
    worn: dict[int, int] = {}
    for item in mods.equipped:
        if ac := item.number("armorClass"):
            kind = item.number("armorTypeId") or _KINDS_OF_ARMOUR.get(item.text("type"), _LIGHT)
            worn[kind] = max(ac, worn.get(kind, 0))
    return worn


def _armour_class(data: Stored, mods: Modifiers, worn: dict[int, int]) -> int:
    typed = {
        kind: each.number("value")
        for each in data.tables("characterValues")
        if (kind := each.number("typeId")) in (_TYPED_AC, _MAGIC_BONUS, _OTHER_BONUS, _TYPED_ARMOUR)
    }
    if whole := typed.get(_TYPED_AC):
        return whole
    dexterity = mods.abilities["dex"]
    most = max([2, *mods.settings("ac-max-dex-armored-modifier")])
    added = {_MEDIUM: min(dexterity, most), _HEAVY: 0}
    if suits := [ac + added.get(kind, dexterity) for kind, ac in worn.items() if kind != _SHIELD]:
        base = (typed.get(_TYPED_ARMOUR) or max(suits)) + mods.bonus("armored-armor-class", always=True)
    else:
        if mods.of("ignore", "unarmored-dex-ac-bonus"):
            dexterity = 0
        base = typed.get(_TYPED_ARMOUR) or 10 + min([dexterity, *mods.settings("ac-max-dex-modifier")])
        base += max([0, *mods.settings("unarmored-armor-class")])
        base += mods.bonus("unarmored-armor-class", always=True)
    base = max([base, *mods.settings("minimum-base-armor")])
    bonuses = mods.bonus("armor-class") + (typed.get(_MAGIC_BONUS) or 0) + (typed.get(_OTHER_BONUS) or 0)
    return base + worn.get(_SHIELD, 0) + bonuses


def _speed(data: Stored, mods: Modifiers, worn: dict[int, int]) -> int | None:
    for each in data.tables("customSpeeds"):
        if each.number("movementId") == _WALKING and (typed := each.number("distance")):
            return typed
    own = data.number("race", "weightSpeeds", "normal", "walk") or 0
    if not (speed := max([own, *mods.settings("innate-speed-walking")])):
        return None
    for each in (*mods.of("bonus", "speed"), *mods.of("bonus", "speed-walking")):
        only = each.text("restriction").lower()
        if not only or ("heavy armor" in only and _HEAVY not in worn):
            speed += mods.value(each)
    return speed + (0 if worn else mods.bonus("unarmored-movement", always=True))


def _spells(data: Stored, classes: list[Stored]) -> list[ListedSpell]:
    names = {str(each.get("id")): each.text("definition", "name") for each in classes}
    chosen = [
        _spell(each, names.get(str(book.get("characterClassId")), ""), granted=False)
        for book in data.tables("classSpells")
        for each in book.tables("spells")
    ]
    granted = data.table("spells")
    return chosen + [
        _spell(each, "", granted=True) for source in granted.values for each in granted.tables(source)
    ]


def _spell(entry: Stored, source: str, *, granted: bool) -> ListedSpell:
    """Read a spell that they chose for a class, or that a race, a feat, a feature or an item `granted`."""
    return ListedSpell(
        entry.text("definition", "name"),
        cantrip=entry.number("definition", "level") == 0,
        prepared=None if granted or entry.flag("alwaysPrepared") else entry.flag("prepared"),
        takes_slot=entry.get("usesSpellSlot") is not False,
        source=source,
    )
