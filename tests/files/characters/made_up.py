"""Made-up characters, as Foundry and D&D Beyond write them."""

import json

SHORT = ("str", "dex", "con", "int", "wis", "cha")


def saved(folder, record, name="character.json"):
    (path := folder / name).write_text(json.dumps(record), encoding="utf-8")
    return path


def item(kind, name, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value):
    return {
        "name": "Boon",
        "transfer": True,
        "changes": [{"key": f"system.{key}", "mode": 2, "value": value}],
    }


def actor(*items, name="Ilsa", scores=(8, 14, 14, 18, 12, 10), **attributes):
    system = {
        "abilities": {short: {"value": score} for short, score in zip(SHORT, scores, strict=True)},
        "attributes": {"hp": {"value": 3, "max": None}, "ac": {"calc": "default"}} | attributes,
    }
    return {"name": name, "type": "character", "img": "https://example.com/a.png", "system": system} | {
        "items": list(items)
    }


def wizard(level=7, name="Ilsa"):
    return actor(item("class", "Wizard", levels=level), item("spell", "Fireball", level=3), name=name)


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "statId": None, "restriction": ""} | more


def taken(name, level, number=1, **definition):
    return {"id": number, "level": level, "isStartingClass": number == 1, "subclassDefinition": None} | {
        "definition": {"name": name} | definition
    }


def gear(*modifiers, equipped=True, attuned=False, **definition):
    return {"equipped": equipped, "isAttuned": attuned} | {
        "definition": {"canEquip": True, "grantedModifiers": list(modifiers)} | definition
    }


def spell(name, level=1, **keys):
    return {"definition": {"name": name, "level": level}, "prepared": False, "usesSpellSlot": True} | keys


def beyond(*classes, scores=(15, 14, 13, 10, 12, 16), **keys):
    blank = [{"id": number, "value": None} for number in range(1, 7)]
    return {
        "id": 123456789,
        "username": "ben_rolls",
        "name": "Corwin",
        "decorations": {"avatarUrl": "https://example.com/a.png"},
        "baseHitPoints": 40,
        "bonusHitPoints": None,
        "overrideHitPoints": None,
        "removedHitPoints": 9,
        "stats": [{"id": number, "value": score} for number, score in enumerate(scores, 1)],
        "bonusStats": blank,
        "overrideStats": blank,
        "race": {"weightSpeeds": {"normal": {"walk": 25}}},
        "classes": list(classes or [taken("Paladin", 6)]),
        "spells": {"race": [], "class": [], "item": None},
    } | keys
