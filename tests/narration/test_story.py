"""The story: few lines, in heads, with no rout, breach or death left out."""

import pytest

from battlemap import api
from battlemap.controller.bulletin import ending_of
from battlemap.controller.storybook import Storybook
from battlemap.narration import recaps
from battlemap.narration.locations.story import LocationStoryteller
from battlemap.narration.log import Weight
from battlemap.narration.story import plain, the
from battlemap.rules.core.events import Who
from battlemap.rules.core.views import Audience
from battlemap.rules.locations.spotlight.events import Harmed, Imperilled
from tests.rules.locations.support import HERO, ally, foe
from tests.rules.locations.support import scenario as places
from tests.support import Game, duel, unit

PIKES = {"name": "Pikes", "initiative": 5}
ORCS = {"name": "Raiders", "creatures": [{"name": "Orc", "count": 50}]}
FALLS = ("Routed", "Destroyed", "WallFell", "MachineDestroyed", "HeroFell", "CommanderFell", "Broke")


def book(game, players=False):
    return Storybook(game.controller.chronicle(players=players))


def story(game, players=False):
    return [(each.line.weight, each.line.text) for each in book(game, players).whole()]


def test_an_attack_and_all_that_followed_is_one_line_in_heads():
    game = duel(PIKES, ORCS)
    game.do("a attack", 20, 1, 1, target="b")
    assert story(game) == [
        (Weight.HEADLINE, "The Pikes felled 25 of the Raiders, who broke and ran"),
        (Weight.HEADLINE, "Victory to Blue"),
    ]
    assert [entry.title for entry in book(game).at(2)[0].details][:2] == [
        "Pikes hit Raiders",
        "Raiders wavered",
    ]


def test_heads_are_not_counted_for_players_who_may_not_know_the_enemys_figures():
    game = duel(PIKES, ORCS)
    game.controller.set_audience(Audience(("blue",), enemy_figures=False))
    game.do("a attack", 15, 2, target="b")
    assert story(game, players=True) == [(Weight.RESULT, "The Pikes dealt 2 BR to the Raiders")]


def test_a_move_is_a_detail_and_does_not_replace_the_last_result():
    game = duel(PIKES, ORCS, unit("c", "blue", 40, 10, initiative=-3))
    game.do("a attack", 15, 2, target="b")
    game.end(2)
    game.do("c move", to=[42, 10])
    assert [line.text for line in book(game).latest(game.controller.position)] == [
        "The Pikes slew 10 of the Raiders"
    ]


def test_since_your_turn_and_the_rounds_summary():
    game = duel({"name": "Pikes", "creatures": [{"name": "Guard", "count": 200}], "initiative": 5}, ORCS)
    game.end()
    game.do("b attack", 15, 2, target="a")
    game.end()
    told, now = book(game), game.controller.position
    assert (
        recaps.text_of(recaps.what_happened_to(told.since(now, {"a"}, {"a"}), {"a"}))
        == "Pikes lost 40 to the Raiders"
    )
    assert recaps.text_of(recaps.summary(told.round_before(now), game.state.sides)) == "Blue lost 40."
    game.end(2)
    assert not book(game).since(game.controller.position, {"a"}, {"a"})


def test_a_side_under_half_is_a_headline_that_counts_nothing_hidden():
    def lines(*lurkers):
        reds = [unit(f"r{n}", "red", 10 + 8 * n, 30) for n in range(3)]
        game = Game(unit("a", "blue", 5, 5), *reds, *lurkers)
        game.do("rout", units=["r0", "r1"])
        return story(game, players=True)

    assert lines()[-1] == (Weight.HEADLINE, "Less than half of Red still stands")
    assert lines() == lines(unit("host", "red", 50, 10, br=500, reserve=True))


@pytest.mark.parametrize(("example", "seed"), [("keep-siege", 1), ("dragon-siege", 2), ("city-siege", 3)])
def test_a_whole_siege_is_short_and_misses_no_fall(example, seed):
    with api.open_battle(example, seed=seed) as battle:
        battle.autopilot()
        report, controller = battle.report(), battle._controller
        assert 3 * len(report["story"]) <= len(report["log"])
        told = Storybook(controller.chronicle(players=False))
        for position in range(1, controller.position + 1):
            headlines = " ".join(line.text for line in told.at(position) if line.weight is Weight.HEADLINE)
            for event in controller.events(position):
                if type(event).__name__ in FALLS:
                    who = event.named()[0]
                    assert who.name.lower() in headlines.lower() or who.full_name.lower() in headlines.lower()


@pytest.mark.parametrize(
    ("name", "long_name", "said"),
    [
        ("Raiders", "", "the Raiders"),
        ("Scorrath", "", "Scorrath"),
        ("Aldric's Veterans", "", "Aldric's Veterans"),
        ("Orcs 3", "", "Orcs 3"),
        ("Marshal", "The Marshal's Guard", "the Marshal's Guard"),
    ],
)
def test_an_article_goes_with_a_body_of_troops(name, long_name, said):
    assert plain(the(Who("a", name, long_name=long_name))) == said


def test_a_summary_for_reading_aloud_counts_no_hidden_loss():
    game = duel({"initiative": 5}, ORCS | {"hidden": True, "at": [50, 35]})
    game.do("casualties", units="b", amount=2)
    game.end(2)
    lines = book(game).round_before(game.controller.position)
    assert (
        recaps.cost(recaps.known_to(lines, ["red"]), game.state.sides)
        == recaps.cost(lines, game.state.sides)
        != []
    )
    assert recaps.cost(recaps.known_to(lines, ["blue"]), game.state.sides) == []


DRAGON = {"name": "Scorrath", "creatures": [{"name": "Young Red Dragon", "count": 1}]}


@pytest.mark.parametrize(
    ("figures", "told"),
    [
        (
            True,
            [
                "The Pikes dealt 35 damage to Scorrath, who has 143 of 178 hit points left",
                "Scorrath took 3 damage, and has 140 of 178 hit points left",
                "Scorrath took 140 damage and was slain",
            ],
        ),
        (False, ["The Pikes wounded Scorrath", "Scorrath was wounded", "Scorrath was slain"]),
    ],
)
def test_a_great_monster_is_wounded_and_slain_and_never_counted_in_heads(figures, told):
    game = duel(PIKES, DRAGON)
    game.controller.set_audience(Audience(("blue",), enemy_figures=figures))
    game.do("a attack", 15, 2, target="b")
    game.do("wound", units="b", amount=3)
    lines = [each.line for each in book(game, players=True).whole()]
    assert recaps.text_of(recaps.summary(lines, game.state.sides)) == (
        "Scorrath took 38 damage, and has 140 of 178 hit points left." if figures else "Scorrath was wounded."
    )
    game.do("wound", units="b", amount=200)
    assert [text for _, text in story(game, players=True)][:3] == told


def test_a_monster_takes_the_unless_it_has_a_name():
    names = ["Young Red Dragon", "Scorrath the Dragon", "Scorrath"]
    assert [plain(the(Who("b", name))) for name in names] == ["the Young Red Dragon", *names[1:]]


def test_the_cost_of_a_battle_leaves_out_those_who_were_healed():
    game = duel(PIKES, ORCS)
    game.do("a attack", 15, 2, target="b")
    game.do("b edit", current_br=10)
    game.end(2)
    game.do("a attack", 20, 1, 1, target="b")
    sight = game.controller.chronicle(players=False).sight()
    ending = ending_of(book(game), sight, game.controller.position)
    assert recaps.text_of(ending.cost) == "Red lost 25."


@pytest.mark.parametrize(
    ("source", "costs", "told"),
    [
        ("And My Axe", ("a henchman for a year",), "Rat: a henchman for a year (And My Axe)"),
        ("Unit destroyed", (), "Rat came through unharmed (Unit destroyed)"),
    ],
)
def test_what_befell_a_pc_reads_well_whether_it_is_a_reward_or_a_harm(source, costs, told):
    rat = Who("rat", "Rat", "party")
    telling = LocationStoryteller.tell(None, [Imperilled(rat, source), Harmed(rat, costs, hurt=False)])
    assert plain(telling[0]) == told


def test_a_reward_is_not_told_as_a_cost():
    prize = {"name": "Prize", "pcs": [{"note": "a horse"}]}
    with api.new_battle(places(ally("a"), foe("b"), party=[HERO], perils=[prize]), seed=1) as battle:
        battle.start()
        battle.give({"do": "peril", "name": "Prize", "pcs": ["Ash"]})
        assert battle.report()["story"][-1]["text"] == "Ash: a horse (Prize)"
