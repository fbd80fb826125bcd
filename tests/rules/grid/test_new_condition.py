"""A new kind of condition is one entry in `CONDITIONS`. Everything else follows from that entry."""

import pytest

from battlemap.controller.controller import Controller
from battlemap.drawing.grid.looks import look_of
from battlemap.files.library import library
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.odds import finish
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.attacks.odds import attack_odds, attack_table
from battlemap.rules.grid.definitions.conditions import CONDITIONS, Adjustment, ConditionKind
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.rules.grid.views.gm import view_of
from battlemap.rules.grid.views.players import public_view
from battlemap.tactics.grid.estimates import Estimator
from battlemap.tactics.grid.pilot import GridPilot
from tests.rules.grid.support import aim, to_round, told
from tests.support import duel, scenario, unit
from tests.tactics.test_grid_estimates import estimate

FROZEN = ConditionKind(
    label="Frozen",
    card="−3 to its DR, and it can neither move nor act",
    icon="waves",
    laid="{name} froze {who} solid",
    ended="{who} thawed out of {name}",
    adjustments=(Adjustment(Stat.DR, -3),),
    no_action=True,
    no_movement=True,
    turns=1,
    on_running_out=lambda laid: Effect(do="casualties", amount="1"),
)
ICY = ConditionKind(
    label="Icy",
    card="it freezes whoever enters",
    entered="{who} slid onto {name}",
    ended="{name} of {who} melted",
    on_ground=True,
    on_entering=lambda laid: Effect(do="condition", condition="frozen"),
)
FREEZE = {"do": "condition", "condition": "frozen"}
BREATH = {
    "name": "Rime",
    "uses": 1,
    "triggers": [{"when": "chosen", "to": "an-enemy", "within": 100, "effects": [FREEZE]}],
}
SPELLS = [
    {"name": "Hoarfrost", "range": 200, "concentration": True, "effects": [FREEZE | {"rounds": 3}]},
    {"name": "Blizzard", "range": 400, "size": 20, "effects": [FREEZE]},
    {"name": "Black ice", "range": 400, "size": 20, "effects": [FREEZE | {"condition": "icy", "rounds": 2}]},
]
MAGE = {"id": "mage", "unit": "a", "hp": 9, "spells": [each["name"] for each in SPELLS]}


@pytest.fixture(autouse=True)
def entries(monkeypatch):
    monkeypatch.setitem(CONDITIONS, "frozen", FROZEN)
    monkeypatch.setitem(CONDITIONS, "icy", ICY)


def breathers():
    return duel({"abilities": "rime"}, abilities=[BREATH])


def casters(b=None, *heroes):
    return duel(None, b, heroes=[MAGE, *heroes], spells=SPELLS)


def test_without_its_entry_it_is_refused(monkeypatch):
    monkeypatch.delitem(CONDITIONS, "frozen")
    with pytest.raises(BadInput, match='condition: there is none called "frozen"'):
        breathers()


def test_an_ability_lays_it_and_it_acts_is_told_and_ends():
    game = breathers()
    assert told(game.do("a use", ability="rime", target="b"), "Rime froze b solid: −3 to its DR")
    assert game.figures("b", "dr speed conditions") == (9, 0, ["in-combat", "frozen"])
    assert aim(game) == "+2 against DR 9"
    game.end()
    game.refuses("lost this turn's action to Rime", "b guard")
    assert told(game.do("b end"), "b thawed out of Rime")
    assert game.figures("b", "br dr speed conditions") == (9, 11, 300, ["in-combat"])


def test_a_spell_lays_it_for_rounds_and_it_ends_with_the_caster():
    assert "is frozen (−3 to its DR, and it can neither" in plain_words(read_spell(SPELLS[0]))
    game = casters()
    game.do("cast", hero="mage", spell="hoarfrost", target="b")
    to_round(game, 3)
    assert "frozen" in game["b"]["conditions"]
    assert told(game.do("wound", units="mage", amount=9), "b thawed out of Hoarfrost")
    # It was broken, and did not run out.
    assert (game["b"]["br"], game.state.conditions) == (10, ())
    game.controller.undo()
    to_round(game, 4)
    assert (game["b"]["br"], game.state.conditions) == (9, ())


def test_it_lies_on_a_hero():
    game = casters({"at": [50, 30]}, {"id": "foe", "side": "red", "at": [20, 30], "initiative": -5})
    game.do("cast", hero="mage", spell="blizzard", at=[20, 30])
    game.end(2)
    game.refuses("cannot reach", "foe move", to=[20, 31])
    game.refuses("no deed, for Blizzard", "hearten", hero="foe", target="b")
    assert told(game.do("foe end"), "foe thawed out of Blizzard")


def test_it_lies_on_the_ground():
    game = casters({"at": [20, 36]})
    game.do("cast", hero="mage", spell="black ice", at=[20, 30])
    assert game.report["lasting"] == ["Black ice"]
    game.end()
    log = game.do("b move", to=[20, 31])
    assert told(log, "b slid onto Black ice") and told(log, "Black ice froze b solid")
    to_round(game, 2)
    game.end()
    assert told(game.do("b end"), "Black ice of mage melted") and not game.report["lasting"]


def test_the_token_the_kept_view_and_the_players_follow_it():
    game = duel(None, {"at": [20, 29]}, heroes=[MAGE], spells=SPELLS)
    assert "waves" not in look_of(game.controller.view.units["b"]).badges
    game.do("cast", hero="mage", spell="hoarfrost", target="b")
    assert game.controller.view == view_of(game.state)
    assert "waves" in look_of(game.controller.view.units["b"]).badges
    [seen] = public_view(game.state, Audience(("red",))).units["b"].timed
    assert (seen.kind, seen.name, seen.source, seen.until) == ("frozen", "Hoarfrost", "", None)


def test_the_card_shows_it_and_its_menu_lifts_it(gm):
    pair = unit("a", "blue", 20, 20, abilities="rime"), unit("b", "red", 20, 25)
    gm.open(scenario(*pair, abilities=[BREATH]))
    gm.page.game.order("use", unit="a", ability="rime", target="b")
    gm.controls.map.show_unit("b")
    (card := gm.controls.card).repaint()
    [chip] = [
        each for each in card.spots if "it can neither move nor act until its next turn ends" in each.tip
    ]
    gm.push(card, chip.rect.center().toPoint())
    gm.choose("End Rime")
    assert "b thawed out of Rime" in gm.log and not gm.state.conditions


def test_the_autopilot_lays_it_and_its_estimate_follows():
    game = breathers()
    estimator = Estimator(game.state)
    before = estimate(game.state, "b", estimator).hit
    assert GridPilot(1).command(game.state, game.state.units["a"], ()).order.ability == "rime"
    game.do("a use", ability="rime", target="b")
    exact = finish(attack_odds(*attack_table(game.state, "a", "b"))).hit
    assert estimate(game.state, "b", estimator).hit == pytest.approx(exact) == before + 0.15


def test_it_is_saved_and_goes_on(tmp_path):
    game = breathers()
    game.do("a use", ability="rime", target="b")
    before = game.state
    game.file.save_as(tmp_path / "ice.battle")
    game.file.close()
    game.controller = Controller(BattleFile.open(tmp_path / "ice.battle"), library)
    assert game.state == before and "froze b solid" in str(game.controller.lines(2)[1].lines())
    game.end()
    assert told(game.do("b end"), "b thawed out of Rime")
