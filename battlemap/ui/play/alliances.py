"""The form that says which sides are allies."""

from itertools import combinations

from battlemap.rules.core.sides import merge_alliances
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values


def ask_for_alliances(gm_map: GmMap) -> None:
    battle = gm_map.battle
    intro = "Allies count as one side in every rule, so the ally of an ally is an ally."
    form = Form(gm_map.canvas, "Alliances", intro)
    pairs = {str(number): pair for number, pair in enumerate(combinations(battle.sides, 2))}
    names = {key: f"{battle.sides[a].name} and {battle.sides[b].name}" for key, (a, b) in pairs.items()}
    allied = [key for key, pair in pairs.items() if any({*pair} <= {*allies} for allies in battle.alliances)]
    form.checks("pairs", "", names, allied)

    def submit(values: Values) -> None:
        gm_map.game.submit(
            "ally", alliances=merge_alliances([pairs[key] for key in values["pairs"]], battle.sides)
        )

    form.offer("Apply", submit)
