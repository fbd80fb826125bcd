"""Two duels whose foes differ only in AC, hit points and attacks are the same duel to the players."""

import pytest

from battlemap.controller.bulletin import bulletin
from battlemap.controller.storybook import Storybook
from battlemap.rules.core.questions import Unanswered
from battlemap.rules.core.views import Audience
from battlemap.ui.players.projection import Projection
from tests.rules.grid.duel.support import ORCS, facing, led_by
from tests.support import order, unit
from tests.ui.players.support import exported, pixels, point_of

AXE = {
    "name": "Chief",
    "cr": 10,
    "hp": 140,
    "ac": 13,
    "attacks": {"name": "Axe", "bonus": 5, "dice": "1d12+3"},
}
CLAWS = AXE | {"hp": 190, "ac": 19, "attacks": {"name": "Claw", "bonus": 9, "dice": "2d4", "number": 2}}
# With these dice, each of them deals 10.
DICE = {"Axe": (15, 7), "Claw": (12, 2, 3, 19, 4, 1)}
FOES = {
    "commander": lambda block: {"b": led_by(block)},
    "champion": lambda block: {
        "b": ORCS,
        "heroes": [{"id": "ursk", "unit": "b", "leads": True, "creature": block}],
    },
    "monster": lambda block: {"b": {"name": "Scorrath", "br": 1, "creatures": [block | {"count": 1}]}},
}


def shown(game):
    return bulletin(game.controller, Storybook(game.controller.chronicle(players=True)))


def played(kind, block, figures):
    """Return the game, and all that the players were shown in it."""
    keys = FOES[kind](block | {"attacks": [block["attacks"]]})
    game = facing(
        keys.pop("b"),
        unit("c", "red", 40, 30),
        sides=[{"id": "blue"}, {"id": "red", "dice": "typed"}],
        **keys,
    )
    game.controller.set_audience(Audience(("blue",), enemy_figures=figures))
    seen = []

    def do(text, *faces, **keys):
        game.do(text, *faces, **keys)
        seen.append(shown(game))

    def wait(question):
        raise Unanswered(question)

    do("challenge", hero="ash", target="b")
    do("duel-damage", damage=26)
    game.controller.give(game.controller.read(order("duel-attack", ends_round=True)), wait)
    assert game.controller.waiting and shown(game) == seen[-1]
    game.controller.answer((15,))
    assert game.controller.waiting and shown(game) == seen[-1]
    game.controller.undo()
    do("duel-attack", *DICE[block["attacks"]["name"]], ends_round=True)
    do("duel-heal", amount=5)
    do("duel-damage", damage=200)
    return game, seen


@pytest.mark.parametrize(
    ("kind", "figures"), [("commander", True), ("commander", False), ("champion", True), ("monster", False)]
)
def test_the_foes_figures_stay_secret(qapp, kind, figures):
    (one, seen), (other, twin) = (played(kind, block, figures) for block in (AXE, CLAWS))
    assert one.report["duel"] != other.report["duel"]
    assert seen == twin and seen[2].view.duel.tallies[0] == (26, 10)
    chronicles = [game.controller.chronicle(players=True) for game in (one, other)]
    logs = [[each.told(at) for at in range(each.last + 1)] for each in chronicles]
    assert logs[0] == logs[1]
    if (kind, figures) == ("commander", True):
        assert pixels(Projection(seen[2], point_of)) == pixels(Projection(twin[2], point_of))
        for game in (one, other):
            game.do("interlude-end", 20, 20, outcome="Ash won the gate!")
        reports = [exported(game.controller.chronicle(players=True), "report", "md") for game in (one, other)]
        assert reports[0] == reports[1] and b"Orcs. Ash won the gate." in reports[0]
        assert b"114 of 140" in exported(one.controller.chronicle(players=False), "report", "md")


def test_a_great_monsters_hit_points_are_shown_with_the_enemys_figures():
    _, seen = played("monster", AXE, True)
    assert seen[1].view.duel.foe.line == "114 of 140 hp"
    assert "Axe" not in repr(seen)
