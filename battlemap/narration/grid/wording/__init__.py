"""How each event of a grid battle is told. Each file declares those of one folder of the rules."""

from battlemap.narration import common
from battlemap.narration.grid.wording import (
    abilities,
    combat,
    duel,
    effects,
    gm,
    heroes,
    magic,
    movement,
    siege,
    turns,
)
from battlemap.rules.grid.model.house_rules import HouseRules

words = common.for_mode("Round", HouseRules, gm.describe)
for _file in (abilities, combat, duel, effects, gm, heroes, magic, movement, siege, turns):
    words.update(_file.words)
