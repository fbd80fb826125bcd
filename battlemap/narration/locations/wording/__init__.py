"""How each event of a location battle is told. Each file declares those of one folder of the rules."""

from battlemap.narration import common
from battlemap.narration.locations.wording import combat, gm, movement, spotlight, turns
from battlemap.rules.locations.model.house_rules import HouseRules

words = common.for_mode("Turn", HouseRules, gm.describe)
for _file in (combat, gm, movement, spotlight, turns):
    words.update(_file.words)
