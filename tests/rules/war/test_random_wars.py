"""Random orders, in search of a lost head, a leaked secret or a result that is half in the file."""

import random
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from battlemap.controller.controller import Controller
from battlemap.controller.storybook import Storybook
from battlemap.files.library import library
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.views import Audience
from tests.rules.war.support import Campaign, army, assert_every_head_is_counted

TROOPS = ("500 spearmen", "100 orcs, 4 ogres", "60 light cavalry", "200 archers, 200 spearmen, ram")


def random_order(rng, state):
    one, other = (rng.choice(list(state.armies.values())) for _ in range(2))
    some = [each.id for each in one.members if rng.random() < 0.5]
    pair = [each.id for each in rng.choices([*one.units, *other.units] or [one], k=2)]
    place, side = rng.choice(list(state.places)), rng.choice(list(state.sides))
    if state.meetings and rng.random() < 0.6:
        losses = {each: rng.randrange(90) for each in state.sides}
        told = {"do": "tell", "winner": side, "losses": losses, "captured": {side: 10}}
        ways = [
            told,
            {"do": "withdraw", "side": side},
            {"do": "settle"},
            {"do": "fight"},
            {"do": "result", "winner": side},
        ]
        return rng.choice(ways) | {"at": state.meetings[0]}
    return rng.choice(
        [
            *[{"do": "march", "army": one.id, "to": place}, {"do": "advance", "days": rng.randint(1, 8)}] * 4,
            {"do": "merge", "armies": [one.id, other.id]},
            {"do": "split", "army": one.id, "members": some},
            {"do": "transfer", "army": other.id, "members": some},
            {"do": "merge-units", "members": pair},
            {"do": "swap-commanders", "members": pair},
            {
                "do": "edit-unit",
                "member": pair[0],
                rng.choice(["recruits", "dead", "recovering"]): rng.randrange(60),
            },
            {"do": rng.choice(["free", "disband"]), "members": pair[:1]},
            {"do": "raise", "army": one.id, "troops": rng.choice(TROOPS)},
            {"do": "add-army", "army": army(f"new{rng.randrange(99)}", side, place, rng.choice(TROOPS))},
            {"do": "edit", "army": one.id, "at": place},
            {"do": "road", "between": [place, "wood"], "days": rng.randrange(3)},
            {"do": "remove-army", "army": one.id} if len(state.armies) > 3 else {"do": "advance"},
        ]
    ) | {"force": rng.random() < 0.1}


@pytest.mark.parametrize("seed", range(8))
def test_every_head_is_accounted_for_and_every_step_opens_again(seed, tmp_path):
    rng = random.Random(seed)
    homes = [("crown", "home"), ("crown", "ford"), ("horde", "camp"), ("horde", "wood")]
    game = Campaign(*(army(f"a{n}", *home, rng.choice(TROOPS)) for n, home in enumerate(homes)), seed=seed)
    controller, states = game.controller, {}
    for _ in range(120):
        order, raised = random_order(rng, game.state), game.state.raised
        if rng.random() < 0.08 and controller.position > 1:
            controller.undo()
            continue
        with suppress(Refusal, BadInput):
            game.do(**order)
        if order["do"] in ("raise", "add-army", "remove-army") or "recruits" in order:
            raised = game.state.raised
        assert_every_head_is_counted(game.state, raised)
        controller.system.check(game.state)
        states[controller.line[controller.position]] = game.state
    assert any(state.battles for state in states.values())
    game.file.save_as(path := tmp_path / "war.battle")
    again = BattleFile.open(path)
    assert all(again.state_at(step) == state for step, state in states.items())
    assert list(Controller(again, library).log()) == list(controller.log())


def as_the_players_know_it(game):
    chronicle = game.controller.chronicle(players=True)
    steps = range(1, chronicle.last + 1)
    told = [line for step in steps for entry in chronicle.told(step) for line in entry.lines()]
    return (
        told,
        chronicle.sight(),
        [(each.round, each.line.weight, each.line.text) for each in Storybook(chronicle).whole()],
        chronicle.presenter.ledger(chronicle.sight()),
    )


@pytest.mark.parametrize("figures", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_the_players_learn_nothing_of_a_secret_army(seed, figures):
    """It marches about the far places and takes them, in one war of the two."""
    rng, open_armies = random.Random(seed), [army("a", "crown", "home"), army("b", "horde", "ford")]
    sides = {"sides": [{"id": "crown"}, {"id": "horde"}]}
    plain = Campaign(*open_armies, **sides)
    secret = Campaign(*open_armies, army("s", "horde", "camp", rng.choice(TROOPS), secret=True), **sides)
    for game in (plain, secret):
        game.controller.set_audience(Audience(("crown",), figures))
    for _ in range(8):
        secret.do("march", army="s", to=rng.choice(["camp", "moor", "wood"]))
        secret.do("raise", army="s", troops=rng.choice(TROOPS[:3]))
        days = rng.randint(1, 5)
        for game in (plain, secret):
            game.do("advance", days=days)
        ours, theirs = as_the_players_know_it(plain), as_the_players_know_it(secret)
        assert (ours[0], ours[1], ours[3]) == (theirs[0], theirs[1], theirs[3])
    assert "horde" in (secret.state.places["moor"].holder, secret.state.places["wood"].holder)


def test_where_an_enemy_is_bound_and_its_figures_can_be_kept_from_the_players():
    games = [
        Campaign(army("a", "crown", "home"), army("b", "horde", "camp", troops))
        for troops in ("400 spearmen", "90 orcs")
    ]
    for game, goal in zip(games, ("home", "wood"), strict=True):
        game.controller.set_audience(Audience(("crown",), enemy_figures=False))
        game.do("march", army="b", to=goal).do("advance", days=3)
    assert as_the_players_know_it(games[0]) == as_the_players_know_it(games[1])


ENTERING = """
import itertools, sys
from battlemap.files.opening import open_to_play
controller, _ = open_to_play(sys.argv[1])
order = controller.read({"do": "tell", "at": "ford", "winner": "horde", "losses": {"crown": 50, "horde": 20}})
if not controller.state.meetings:
    controller.undo()
for count in itertools.count():
    controller.give(order)
    controller.undo()
    if count == 1:
        print(flush=True)
"""


def test_killed_while_a_result_enters_the_file_holds_it_wholly_or_not_at_all(tmp_path):
    game, rng = Campaign(army("a", "crown", "ford"), army("b", "horde", "ford")), random.Random(1)
    game.file.save_as(path := tmp_path / "war.battle")
    before = game.state
    game.file = game.controller.store = BattleFile.open(path, copy=True)
    after = game.do("tell", at="ford", winner="horde", losses={"crown": 50, "horde": 20}).state
    for _ in range(5):
        with subprocess.Popen([sys.executable, "-c", ENTERING, path], stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(rng.uniform(0.03, 0.15))
            process.kill()
        file = BattleFile.open(path, copy=True)
        assert not file.damage and file.state_at(file.head.cursor) in (before, after)
    assert len(file.parents) > 5
