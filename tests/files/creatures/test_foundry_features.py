"""The attacks, spells and other features of Foundry's actors, which have Strength +4 and proficiency +3."""

import pytest

from tests.files.creatures.test_foundry_actors import RECHARGE, actor, item, powers, read, save

D8 = {"base": {"number": 1, "denomination": 8, "types": ["slashing"]}}
FIRE = {"parts": [{"number": 1, "denomination": 6, "types": ["fire"]}]}
OLD = {"kind": "weapon", "actionType": "mwak", "damage": {"parts": [["1d8 + @mod", ""], ["2d6", "poison"]]}}
WORDS = "Melee Weapon Attack: +7 to hit. Hit: 8 (1d8 + 4) damage, and it must save or take 7 (2d6) damage."


def weapon(name="Claw", damage=None, attack=None, category="natural", **system):
    activity = {"type": "attack", "attack": attack or {}, "damage": damage or {}}
    return item(name, activity, kind="weapon", damage=D8, type={"value": category}, **system)


def spell(name, level=1, **system):
    return item(name, kind="spell", level=level, **system)


@pytest.mark.parametrize(
    ("owned", "bonus", "dice"),
    [
        (weapon(), 7, "1d8+4"),
        (weapon(damage=FIRE, magicalBonus=1), 8, "1d8+1d6+5"),
        (weapon(damage=FIRE | {"includeBase": False}), 7, "1d6"),
        (weapon(category="martialR"), 5, "1d8+2"),
        (weapon(attack={"ability": "int", "bonus": "1"}, proficient=0), 2, "1d8+1"),
        (weapon(attack={"flat": True, "bonus": "9"}), 9, "1d8+4"),
        (item("Kiln Drake - Claw", **OLD, attackBonus="1"), 8, "1d8+2d6+4"),
        (item("Claw", **OLD, ability="dex"), 5, "1d8+2d6+2"),
        (item("Claw", **OLD, words=WORDS), 7, "1d8+4"),
        (item("Claw", words=WORDS), 7, "1d8+4"),
    ],
)
def test_an_attack_is_as_foundry_rolls_it(owned, bonus, dice):
    creature, remarks = read(actor(owned))
    assert (creature["attacks"], remarks) == (
        [{"name": "Claw", "bonus": bonus, "dice": dice, "number": 1}],
        (),
    )


def test_multiattack_names_items_by_their_links():
    words = (
        "The [[lookup @name]]{monster} makes two [[/item .LongClaw]] attacks and one [[/item Bite]] attack."
    )
    creature, _ = read(actor(item("Multiattack", words=words), weapon("Long Claw"), weapon("Bite", FIRE)))
    assert [(each["name"], each["number"]) for each in creature["attacks"]] == [("Long Claw", 2), ("Bite", 1)]


def test_its_type_vulnerabilities_conditions_and_traits():
    conditions = {"value": ["prone", "diseased"], "custom": "Stunned"}
    nature = {"details_type": {"value": "dragon"}, "traits_dv": {"value": ["cold"]}, "traits_ci": conditions}
    creature, remarks = read(actor(item("Siege Monster"), item("Keen Smell"), **nature))
    found = [creature[key] for key in ("type", "vulnerable", "condition_immune", "traits")]
    assert found == ["dragon", ["cold"], ["prone", "stunned"], ["siege-monster"]]
    assert remarks == ('"diseased" is not a condition, so it is left out',)


@pytest.mark.parametrize("level", [{"details_spellLevel": 5}, {"attributes_spell_level": 5}])
def test_spells_are_its_items_with_the_slots_of_its_level(level):
    owned = [
        spell("Zap", 0),
        spell("Fireball", 3, preparation={"mode": "prepared"}),
        spell("Fog Cloud", preparation={"mode": "atwill"}),
        spell("Fear", 3, method="innate", uses={"max": "2"}),
    ]
    creature, _ = read(actor(*owned, attributes_spellcasting="cha", spells_spell2_override=1, **level))
    found = [creature[key] for key in ("spell_dc", "slots", "spells", "innate")]
    assert found == [13, [4, 1, 2], ["fireball"], {"fog cloud": 0, "fear": 2}]


def test_spells_that_a_feature_casts_have_the_uses_that_it_gives_them():
    words = "<p>It casts one of the following:</p><p><b>3/Day:</b> @UUID[Compendium.x.Item.y]{Fly}</p>"
    casting = item("Spellcasting", {"type": "cast", "uses": {"max": "2"}}, words=words)
    kept = spell("Fireball", 3) | {"flags": {"dnd5e": {"cachedFor": ".Item.Spellcasting.Activity.act0"}}}
    creature, _ = read(actor(casting, kept, spell("Fly", 3), attributes_spellcasting="int"))
    assert (creature["innate"], creature["spell_dc"]) == ({"fly": 3, "fireball": 2}, 12)
    assert "spells" not in creature


def test_a_blast_that_is_no_breath_is_a_power_if_it_has_to_recharge():
    spray = {"name": "Spray", "shape": "line", "size": 30, "damage": "6d6", "save": "dexterity", "dc": 14}
    assert powers(item("Spray", save(shape="line"), uses=RECHARGE)) == [spray | {"recharge": 5}]
    assert powers(item("Death Burst", save(shape="radius"))) == []
