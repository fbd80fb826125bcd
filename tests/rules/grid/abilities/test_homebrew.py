"""Abilities that a GM writes: where they are kept, what is refused, and that whatever loads can be played."""

import copy
import random
import re
import tomllib
from pathlib import Path

import pytest

from battlemap.files.library import forget, keep, shipped
from battlemap.files.opening import open_to_play
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.names import Word
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.definitions import vocabulary
from battlemap.rules.grid.definitions.ability import Ability, AbilityModifier, Trigger
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.uses import read_ability
from tests.rules.grid.random_abilities import draft, invent
from tests.rules.grid.support import FAR, STOUT, aim, engine, having, led, to_round, told, wall
from tests.support import Game, duel, order, unit

ROOT = Path(__file__).parents[4]
MANUAL = (ROOT / "docs" / "homebrew.md").read_text(encoding="utf-8")
WYRM = tomllib.loads(re.search(r"```toml file=wyrm.toml\n(.*?)```", MANUAL, re.DOTALL)[1])
HURT = {"do": "casualties", "amount": 1}


def from_the_manual(*others):
    return Game(*WYRM["units"], *others, abilities=WYRM["abilities"])


def keen(amount):
    return {"name": "Keen", "modifiers": [{"stat": "attack", "amount": amount}]}


def knack(when, *effects, **scope):
    return {"name": "Knack", "triggers": [{"when": when, "effects": list(effects)} | scope]}


def test_dragon_breath():
    others = [("corner", "crown", 25, 15), ("side", "crown", 20, 25), ("far", "crown", 28, 25)]
    game = from_the_manual(*(unit(*each, br=19) for each in others), unit("friend", "horde", 14, 20))
    game.do("wyrm use", 3, 2, 10, 1, 1, 9, ability="dragon breath")
    assert [each["br"] for each in game.report["units"].values()] == [20, 11, 17, 19, 19, 10]
    assert (game["mages"]["status"], game["corner"]["status"]) == ("fighting", "routing")
    to_round(game, 3)
    game.refuses("ready in round 4", "wyrm use", ability="dragon breath")
    to_round(game, 4)
    game.do("wyrm face", to="north")
    game.do("wyrm use", 1, 1, ability="dragon breath")
    assert game["corner"]["br"] == 15


def test_a_healing_potion_with_two_uses():
    game = from_the_manual()
    game.do("mages edit", current_br=9)
    game.end()
    for left in (14, 16):
        game.do("mages use", 4, ability="healing potion")
        assert game["mages"]["br"] == left
    game.end(2)
    game.refuses("no uses left", "mages use", ability="healing potion")


def test_recharge_5_or_6():
    game, bolt = from_the_manual(), {"ability": "lightning bolt", "target": "wyrm"}
    game.end()
    game.do("mages use", 3, **bolt)
    game.refuses("already took an action", "mages guard")
    game.end()
    game.do("wyrm end", 4)
    game.refuses("recharges on 5–6", "mages use", **bolt)
    game.end()
    game.do("wyrm end", 5)
    game.end(2)
    game.do("mages use", 2, **bolt)
    assert game["wyrm"]["br"] == 15


def test_the_manual_has_every_word():
    lists = [each for each in vars(vocabulary).values() if isinstance(each, type) and issubclass(each, Word)]
    words = {word.value for each in lists for word in each}
    words |= {key for model in (Ability, AbilityModifier, Trigger, Effect) for key in model.model_fields}
    assert {word for word in words if not re.search(f"`{word}[` ]", MANUAL)} == set()


def test_the_scenario_comes_before_the_library_and_that_before_the_built_in_ones():
    keep("abilities", [keen(1), keen(3) | {"name": "Horde"}])
    assert aim(duel(having("keen"))) == "+3 against DR 12"
    assert aim(duel(having("keen"), abilities=[keen(2)])) == "+4 against DR 12"
    assert aim(duel(having("horde"))) == "+5 against DR 12"


def test_a_battle_opens_without_the_library(tmp_path):
    keep("abilities", [keen(1)])
    game = duel()
    game.do("a edit", abilities="keen")
    game.file.save_as(tmp_path / "keen.battle")
    game.file.close()
    forget("abilities", "keen")
    game.controller, file = open_to_play(tmp_path / "keen.battle")
    game.controller.undo()
    game.controller.redo()
    assert aim(game) == "+3 against DR 12"
    keep("abilities", [keen(9)])
    game.do("b edit", abilities="keen")
    assert aim(game, "b attack", "a", force=True) == "+3 against DR 12"
    file.close()


def test_define_rewrites_an_ability_for_all_who_have_it():
    game = duel()
    game.do("define", ability=keen(1))
    game.do("a edit", abilities="keen")
    assert told(game.do("define", ability=keen(5)), "+5 on attack rolls")
    assert aim(game) == "+7 against DR 12"
    game.controller.undo()
    assert aim(game) == "+3 against DR 12"


@pytest.mark.parametrize(
    ("ability", "message"),
    [
        (knack("choosen", HURT), "when.*choosen"),
        (knack("chosen", {"do": "explode"}), "do: .*explode"),
        (knack("chosen", HURT | {"amount": "2d"}), "amount: .*neither a number nor dice"),
        (knack("chosen", {"do": "heal"}), "amount: is missing"),
        (knack("chosen", HURT, within=60), "to: is missing"),
        (knack("chosen", HURT, to="enemies"), "within: is missing"),
        (knack("chosen", HURT, to="other"), "to: there is no other unit"),
        (knack("hits", HURT, to="an-enemy", within=60), "to: .*must be picked"),
        (knack("chosen", HURT, only_if="sunny"), "only_if.*sunny"),
        (knack("chosen", {"do": "volley"}), "when: .*after-attack"),
        (knack("chosen", {"do": "end", "unless_check": True}), "unless_check: does not go"),
        (knack("chosen", {"do": "modifier", "stat": "soak", "amount": 1}), "stat: .*machine"),
        (knack("is-hit", HURT) | {"chosen_with": "attack"}, "chosen_with: "),
        (knack("chosen", HURT) | {"evry": 3}, 'unknown key "evry".*every'),
        ({"name": "Knack", "modifiers": [{"stat": "attack", "amount": "1d4"}]}, "amount: dice go with"),
        ({"name": "Knack", "modifiers": [{"stat": "soak", "amount": 4}]}, "holder: .*machine"),
        ({"name": "Knack"}, "needs a modifier or a trigger"),
    ],
)
def test_a_bad_ability_is_refused_with_its_name_and_field(ability, message):
    with pytest.raises(BadInput, match=f"Knack.*{message}"):
        duel(abilities=[ability])
    keep("abilities", [ability])
    with pytest.raises(BadInput, match=f"Knack.*{message}"):
        duel(having("Knack"))
    with pytest.raises(BadInput, match=f"Knack.*{message}"):
        duel().do("define", ability=ability)


def test_a_name_that_is_unknown_or_anothers_is_refused():
    with pytest.raises(BadInput, match=r'no ability "hord".*horde'):
        duel(having("hord"))
    with pytest.raises(BadInput, match="a commander's ability, not a unit's"):
        duel(having("general"))


def test_abilities_that_set_each_other_off_stop_at_a_depth_of_five():
    spite = having("knack", br=100)
    game = duel(spite, spite, abilities=[knack("suffers", HURT, to="enemies", within=20)])
    log = game.do("casualties", units="a", amount=1)
    assert (game["a"]["br"], game["b"]["br"]) == (97, 97)
    assert sum("stop at a depth of 5" in line for line in log) == 1


def test_a_chain_through_a_crowd_stops_after_two_hundred():
    crowd = [unit(f"u{n}", "blue", 3 + 5 * n, 3, **having("knack", br=9000)) for n in range(6)]
    game = Game(*crowd, abilities=[knack("suffers", HURT, to="others", within=600)])
    log = game.do("casualties", units="u0", amount=1)
    assert sum(9000 - each.br for each in game.state.units.values()) == 1 + 5 * 201
    assert told(log, "after 200 in all")


def test_an_ability_ends_only_when_its_conditions_hold():
    second_wind = knack("suffers", {"do": "heal", "amount": 3}, {"do": "end"}, only_if="at-half")
    game = duel(having("knack", "undead"), abilities=[second_wind])
    for amount, left in [(1, 9), (4, 8), (4, 4)]:
        game.do("casualties", units="a", amount=amount)
        assert game["a"]["br"] == left


def test_equal_modifiers_of_one_ability_add_up():
    parts = [{"stat": "attack", "amount": 1, "only_if": each} for each in ("melee", "infantry")]
    assert aim(duel(having("keen"), abilities=[{"name": "Keen", "modifiers": parts}])) == "+4 against DR 12"
    game = duel(having("knack"), abilities=[knack("chosen", *({"do": "modifier"} | each for each in parts))])
    for _ in range(2):
        game.do("a use", ability="knack")
        assert aim(game) == "+4 against DR 12"


def test_an_ability_that_works_by_itself_keeps_to_its_cooldown():
    game = duel(having("knack"), abilities=[knack("turn-starts", HURT) | {"every": 2, "uses": 2}])
    to_round(game, 7)
    assert game["a"]["br"] == 8
    game.refuses("no uses left", "a use", ability="knack")


def test_a_modifier_chosen_with_an_attack_holds_for_that_attack_alone():
    game = duel(having("keen"), abilities=[keen(3) | {"chosen_with": "attack", "uses": 1}])
    assert (aim(game), aim(game, use="keen")) == ("+2 against DR 12", "+5 against DR 12")
    game.do("a attack", 2, target="b", use="keen")
    game.end(2)
    game.refuses("no uses left", "a attack", target="b", use="keen")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cover", "Attack rolls against the unit have disadvantage, if the attack is a skirmisher's shot."),
        (
            "rally",
            "When chosen: one other friend within 60 ft that is routing stops routing. Every 5 rounds.",
        ),
        ("worg-cavalry", "The unit has +1 casualty on its hits, if it is cavalry."),
        ("necromancer", "When another unit within 60 ft suffers casualties: the unit gains 1 BR of zombies."),
        ("known-enemy", "The unit has advantage on attack rolls, if the target is a known enemy."),
    ],
)
def test_plain_language(name, text):
    assert plain_language(read_ability(shipped("abilities")[name])) == text


def test_all_38_are_there_each_in_its_own_words():
    abilities = [read_ability(each) for each in shipped("abilities").values()]
    assert [each.holder for each in abilities] == ["commander"] * 14 + ["unit"] * 15 + ["machine"] * 9
    assert len(set(map(plain_language, abilities))) == 38
    assert all(read_ability(each.written()) == each for each in abilities)


def test_the_resolver_names_no_ability():
    """In a string of its own. `rally` is also the GM's order, and `undead` a type of creature."""
    own = shipped("abilities").keys() - {"rally", "undead"}
    names = "|".join(name.replace("-", "[- _]") for name in own)
    sources = [
        path for path in Path(vocabulary.__file__).parents[1].rglob("*.py") if path.stem != "vocabulary"
    ]
    found = [re.findall(f"""["']({names})["']""", path.read_text("utf-8"), re.IGNORECASE) for path in sources]
    assert sources
    assert not any(found)


def spoil(rng, data):
    """Put junk in the place of one value, at any depth."""
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if data[key] and isinstance(data[key], dict | list) and rng.random() < 0.8:
        spoil(rng, data[key])
    else:
        junk = [
            None,
            "",
            " ",
            "-",
            "0",
            0,
            -1,
            10**30,
            1.5,
            True,
            [],
            {},
            [[]],
            "1d0",
            "999d9",
            "\ud800",
            "self",
        ]
        data[key] = copy.deepcopy(rng.choice(junk))


def test_only_bad_input_escapes_from_a_spoilt_ability():
    rng, loaded = random.Random(0), 0
    for _ in range(3000):
        data = draft(rng, "Knack", "unit")
        spoil(rng, data)
        try:
            ability = read_ability(data)
        except BadInput:
            continue
        loaded += 1
        assert read_ability(ability.written()) == ability
        assert plain_language(ability).endswith(".")
    assert loaded > 20


@pytest.mark.parametrize("seed", range(6))
def test_whatever_loads_can_be_played(seed):
    rng = random.Random(seed)
    for _ in range(10):
        made = [invent(rng, holder, holder) for holder in ("unit", "commander", "machine")]
        assert all(plain_language(read_ability(each)) for each in made)
        gifted = having("unit", types=["cavalry", "skirmisher"], bound_to="b") | led("commander") | STOUT
        machines = [engine(guard="a", abilities="machine"), wall(at=[27, 32], guard="d", abilities="machine")]
        others = unit("c", "blue", 26, 19, **gifted), unit("d", "red", 27, 34, **gifted)
        game = duel(
            gifted, gifted | rng.choice([{}, FAR]), *others, abilities=made, machines=machines, start=None
        )
        play_through(game.controller, made)


def play_through(controller, made):
    def give(text, **keys):
        try:
            controller.give(controller.read(order(text, **keys)), controller.roll)
        except Refusal:
            return
        controller.system.check(controller.state)
        assert all(each.br >= 0 for each in controller.state.units.values())

    give("start")
    for name, foe in ["ab", "ba", "cd", "dc"] * 2:
        for ability in map(read_ability, made):
            give(f"{name} use", ability=ability.name, target=ability.picking and foe, force=True)
            give(f"{name} attack", target=foe, use=[ability.name] * bool(ability.chosen_with), force=True)
        give(f"{name} fire", target="wall" if name == "a" else foe, force=True)
        give(f"{name} end")
    give("b kill-commander")
    give("rout", units="c")
    give("casualties", units="d", amount=999)
    assert controller.system.report(controller.state)["round"] >= 1
