"""Nothing hangs on a sentence: with other words, the battle and what the players learn are the same."""

import random
from dataclasses import replace

import pytest

from battlemap.controller.systems import presenter_for, rule_system
from battlemap.controller.timeline import Timeline
from battlemap.narration.log import Share, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.core.common_events import BeatWritten
from battlemap.rules.core.events import Event
from battlemap.rules.core.questions import Choice, Roll
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.views.secrets import is_known
from tests.rules.grid import test_random_play as grid_play
from tests.rules.locations import test_random_play as location_play
from tests.rules.locations.spotlight import test_reroll
from tests.support import duel

PLAYERS = {"grid": grid_play, "locations": location_play}
# All that code used to look for in a sentence.
BAIT = "Round 1 Turn 1 Critical Event: check, the 1s again, 17 = d20 (17) fell stayed hidden"


def reword(monkeypatch, mode, word):
    monkeypatch.setattr(presenter_for(mode), "word", word)
    for kind in (Roll, Choice):

        def reworded(self, *arguments, make=kind.__init__, **keys):
            make(self, *arguments, **keys)
            for name in ("title", "detail"):
                object.__setattr__(self, name, BAIT)

        monkeypatch.setattr(kind, "__init__", reworded)


def nonsense(event):
    return say(BAIT, note=BAIT, workings=[BAIT], badge="−")


def blab(event):
    return say(repr(event), note=repr(event), workings=[repr(event)])


def played(mode, seed, steps=150):
    rng, player = random.Random(seed), PLAYERS[mode]
    controller = player.battle(rng).controller
    for _ in range(steps):
        player.attempt(player.next_gesture(rng, controller, forcing=seed % 2), controller)
    return controller


def all_but_the_words(controller):
    states = [controller.store.state_at(step) for step in controller.line]
    found = [[replace(state, rewind=None) if hasattr(state, "rewind") else state for state in states]]
    found += [
        controller.dice,
        [(each.position, each.rank) for each in Timeline(controller).marks(controller.line)],
    ]
    for side, figures in zip(controller.state.sides, (True, False), strict=False):
        controller.set_audience(Audience((side,), figures))
        players = controller.chronicle(players=True, line=controller.line)
        told = [players.told(at) for at in range(players.last + 1)]
        found += [[[(each.icon, each.importance, each.workings) for each in step] for step in told]]
        found += [players.first_frame(), [(each.position, len(each.entries)) for each in players.chapters()]]
    return found


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mode", PLAYERS)
def test_nonsense_changes_no_rule_and_nothing_that_the_players_are_shown(mode, seed, monkeypatch):
    as_worded = all_but_the_words(played(mode, seed))
    reword(monkeypatch, mode, nonsense)
    controller = played(mode, seed)
    assert {entry.title for entry in controller.log()} == {BAIT}
    assert all_but_the_words(controller) == as_worded


def test_the_reroll_knows_a_roll_whatever_it_is_called(monkeypatch):
    reword(monkeypatch, "locations", nonsense)
    test_reroll.test_a_reroll_leaves_the_other_units_dice_as_they_fell()
    test_reroll.test_a_reroll_is_of_the_whole_roll_with_its_second_throw_and_its_1s()


def test_a_wording_that_tells_all_it_is_given_names_no_secret_unit(monkeypatch):
    reword(monkeypatch, "grid", blab)
    assert sum(map(secret_doings, range(1, 7))) > 10, "secret units did too little for this to show anything"


def secret_doings(seed):
    controller, kept = played("grid", seed), 0
    controller.set_audience(Audience(("blue",)))
    gm, players = (controller.chronicle(players=each, line=controller.line) for each in (False, True))
    for at in range(1, gm.last + 1):
        before, after = (controller.store.state_at(controller.line[each]) for each in (at - 1, at))
        for key in before.units.keys() & after.units.keys():
            if not any(is_known(state, state.units[key], ["blue"]) for state in (before, after)):
                assert f"'{key}'" not in repr(players.told(at)).replace("\\", "")
                kept += f"'{key}'" in repr(gm.told(at)).replace("\\", "")
    return kept


def test_a_wording_that_tells_all_it_is_given_has_no_veiled_figure_and_no_source(monkeypatch):
    game = duel({"br": 23}, {"br": 77})
    game.do("modify", units="a", name="Hidden aura", stat="attack", amount=9)
    dr = game["b"]["dr"]
    game.do("a attack", 19, 3, target="b")
    game.controller.set_audience(Audience(("blue",), enemy_figures=False))
    reword(monkeypatch, "grid", blab)
    gm, players = (repr(game.controller.chronicle(players=each).told(3)) for each in (False, True))
    for secret in ("77", "Hidden aura", f"dr={dr}"):
        assert secret in gm and secret not in players


@pytest.mark.parametrize("mode", PLAYERS)
def test_a_new_kind_of_event_is_kept_from_the_players_unless_its_wording_says_otherwise(mode, monkeypatch):
    state, presenter = played(mode, 0, steps=0).state, presenter_for(mode)
    for kind in rule_system(mode).events.values():
        assert not kind.secret or presenter.wordings[kind].players(None) is Share.NOTHING

    class Rained(Event):
        inches: float

    def told(**traits):
        monkeypatch.setattr(presenter, "wordings", Wordings())
        presenter.wordings.add(Rained, "It rained", "{inches:.1f} inches", **traits)
        passages = presenter.players_passages({}, [Rained(2)], lambda: state, Audience())
        return [each.entry.lines() for each in passages]

    assert told() == []
    assert told(players=Share.TITLE) == [["It rained"]]
    assert told(players=Share.NOTE) == [["It rained: 2.0 inches"]]


def test_a_field_can_pick_its_words_or_be_written_by_a_format():
    words = Wordings(shouted=str.upper)
    words.add(BeatWritten, "{removed:Removed|Wrote} {title:shouted}", working="Was {title}")
    removed, written = (words[BeatWritten].words(BeatWritten("a|{b}", each)) for each in (True, False))
    assert removed == say("Removed A|{B}", workings=["Was a|{b}"])
    assert written.title == ("Wrote A|{B}",)
