"""The players are told their own heroes' figures whatever is withheld, and never an enemy champion's."""

import pytest

from battlemap.rules.core.views import Audience
from tests.rules.grid.duel.support import facing
from tests.ui.players.support import exported
from tests.ui.players.test_duel_secrets import shown


def players_log(game):
    chronicle = game.controller.chronicle(players=True)
    return [line for at in range(chronicle.last + 1) for each in chronicle.told(at) for line in each.lines()]


def test_a_player_is_told_their_heros_damage_and_healing_when_the_enemys_figures_are_withheld():
    game = facing(ash={"hp": 0})
    game.controller.set_audience(Audience(("blue",), enemy_figures=False))
    game.do("fight", 4, hero="ash", target="b", damage=0)
    game.do("challenge", hero="ash", target="b", force=True)
    game.do("duel-attack", damage=9)
    game.do("duel-heal", hero="ash", amount=6)
    log = players_log(game)
    assert {"Orcs struck Ash: 4 damage", "Grask struck Ash: 9 damage", "Ash was healed: 6 healing"} <= set(
        log
    )
    assert not any("d6" in line or "BR" in line for line in log)


@pytest.mark.parametrize("figures", [True, False])
def test_an_enemy_champions_hit_points_ac_and_slots_stay_secret(qapp, figures):
    def played(**sheet):
        features = ["Arcane Recovery", "Wild Shape"]
        game = facing(heroes=[{"id": "ursk", "unit": "b", "level": 5, "features": features} | sheet])
        game.controller.set_audience(Audience(("blue",), enemy_figures=figures))
        game.do("wound", units="ursk", amount=13)
        game.do("heal", units="ursk", amount=4)
        game.end()
        game.do("cast", hero="ursk", spell="arcane recovery")
        game.do("cast", hero="ursk", spell="wild shape")
        chronicle = game.controller.chronicle(players=True)
        cards = game.controller.presenter.sheets(shown(game).view)
        return players_log(game), shown(game), cards, exported(chronicle, "report", "md")

    one = played(hp=137, ac=19, slots=[4, 3, 2], slots_left=[4, 3, 0])
    assert one == played(hp=60, ac=12, slots=[3], slots_left=[0], temp_hp=0)
    assert ("ursk was hurt: 13 damage" in one[0]) == figures
