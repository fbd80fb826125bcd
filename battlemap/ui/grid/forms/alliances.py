"""The form that says which sides are allies."""

from itertools import combinations

from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.scenario.reading import merge_alliances
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Form


def ask_for_alliances(gm_map: GridMap) -> None:
    battle: GridBattle = gm_map.game.controller.state
    form = Form(
        gm_map.canvas,
        "Alliances",
        "Allies count as one side in every rule, so the ally of an ally is an ally.",
    )
    pairs = list(combinations(battle.sides.values(), 2))
    for number, (one, other) in enumerate(pairs):
        if number and number % 20 == 0:
            form.column()
        form.check(
            str(number), f"{one.name} and {other.name}", battle.armies[one.id] == battle.armies[other.id]
        )
    form.offer(
        "Apply",
        lambda chosen: gm_map.game.submit(
            "ally",
            alliances=merge_alliances(
                [(a.id, b.id) for n, (a, b) in enumerate(pairs) if chosen[str(n)]], battle.sides
            ),
        ),
    )
