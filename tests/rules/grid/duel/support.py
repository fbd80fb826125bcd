"""A paladin who has called out the orcs' commander."""

from tests.support import duel

ORCS = {"name": "Orcs", "creatures": [{"name": "Orc", "count": 100}], "commander": {"name": "Grask"}}
DRAGON = {"name": "Scorrath", "br": 18, "creatures": [{"name": "Adult Black Dragon", "count": 1}]}
ASH = {
    "id": "ash",
    "name": "Ash",
    "player": "Ana",
    "level": 7,
    "hp": 60,
    "ac": 18,
    "slots": [2, 1],
    "unit": "a",
}


def facing(b=ORCS, *others, ash=None, heroes=(), **keys):
    return duel({"initiative": 9}, b, *others, heroes=[ASH | (ash or {}), *heroes], **keys)


def called_out(b=ORCS, *others, foe=None, **keys):
    game = facing(b, *others, **keys)
    game.do("challenge", hero="ash", target="b", foe=foe)
    return game


def led_by(creature, **keys):
    return ORCS | {"commander": {"name": "Grask", "creature": creature} | keys}


def foe(game, keys):
    return tuple(game.report["duel"]["foe"][key] for key in keys.split())


def attacks(game):
    return [tuple(each.values()) for each in game.report["duel"]["foe"]["attacks"]]
