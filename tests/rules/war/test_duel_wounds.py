"""A commander's creature and wounds in a war."""

import battlemap
from battlemap.files.library import library
from tests.rules.war.support import Campaign, army, war
from tests.rules.war.test_nothing_is_lost import state

ASH = {"id": "ash", "name": "Ash", "level": 7}
ORCS = {"id": "orcs", "name": "Orcs", "creatures": [{"name": "Orc", "count": 100}]}


def campaign(**commander):
    horde = {
        "id": "horde",
        "side": "horde",
        "at": "ford",
        "units": [ORCS | {"grid": {"commander": commander}}],
    }
    return Campaign(army("host", "crown", "ford", heroes=[ASH]), horde)


def grask(state):
    return state.armies["horde"].units[0].commander


def test_a_wars_file_and_its_form_give_a_commander_a_creature():
    game = campaign(name="Grask", creature="Ogre", wounds=12)
    game.do("edit-unit", member="orcs", creature={"name": "Veteran", "ac": 19})
    game.do("edit-hero", member="ash", creature="Knight")
    system = game.controller.system
    again = system.set_up(system.written(game.state), library)
    assert (grask(again).creature.name, grask(again).creature.ac, grask(again).wounds) == ("Veteran", 19, 12)
    assert again.armies["host"].heroes == game["host"].heroes and game["host"].heroes[0].hp == 52


def test_a_commander_is_still_hurt_after_the_battle_until_a_day_passes_without_one():
    horde = {"id": "horde", "side": "horde", "at": "ford", "units": [ORCS]}
    game = battlemap.new_battle(war(army("host", "crown", "ford", heroes=[ASH]), horde), seed=1)
    game.give({"do": "start"})
    game.give({"do": "fight", "at": "ford"})
    battle = game.battle_at("ford")
    battle.give({"do": "challenge", "hero": "ash", "target": "orcs", "force": True})
    for order in (
        {"do": "duel-damage", "damage": 30},
        {"do": "interlude-end"},
        {"do": "finish", "winner": "horde"},
    ):
        battle.give(order)
    game.give({"do": "result", "at": "ford"})
    wounds = []
    for _ in range(3):
        wounds.append(grask(state(game)).wounds)
        game.give({"do": "advance"})
    assert wounds == [30, 30, 0]
