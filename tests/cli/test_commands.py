"""The commands, their exit statuses and their output."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from battlemap.cli import main
from tests.support import duel, order, scenario, unit

ATTACK = order("a attack", target="b")
MARKUP = "[bold]Åsa[/x] :fire: 戦い"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    units = (
        unit("a", "blue", 20, 20, facing="south", br=11),
        unit("b", "red", 20, 25),
        unit("c", "red", 50, 5),
    )
    write("duel.json", scenario(*units))


def write(name, document):
    Path(name).write_text(json.dumps(document))
    return name


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(words) == status
        out, err = capsys.readouterr()
        if status == 2:
            assert (out, err.count("\n")) == ("", 1)
            return err
        return json.loads(out) if "--json" in words else out

    return run


@pytest.fixture
def play(run):
    def play(*orders, file="duel.json", more=(), status=0, **keys):
        script = write("script.json", {"orders": orders} | keys)
        return run("play", file, "--json", "--script", script, *more, status=status)

    return play


def test_check_rolls_nothing_and_writes_nothing(run, home):
    report = run("check", "river-crossing", "--json")
    assert (report["round"], report["active"], report["log"]) == (0, None, [])
    assert not list(home.iterdir())


def test_a_script_uses_its_dice_in_order(play):
    report = play(ATTACK, order("a end"), dice={"d20": [15, 7], "D4": [3]})
    assert (report["units"]["b"]["br"], report["active"], report["refused"]) == (7, "b", None)
    assert report["dice_left"] == {"d20": [7], "d4": []}


def test_undo_hands_back_no_dice_and_redo_takes_none(play):
    dice = {"d20": [15, 15], "d4": [3, 1]}
    assert play(ATTACK, order("undo"), order("redo"), dice=dice)["units"]["b"]["br"] == 7
    assert play(ATTACK, order("undo"), ATTACK, dice=dice)["units"]["b"]["br"] == 9


def test_a_refusal_reports_things_as_they_stood(play):
    report = play(order("a guard"), ATTACK, order("a end"), status=1)
    assert report["refused"] == {"order": 1, "reason": "a already took an action this turn"}
    assert report["active"] == "a"


@pytest.mark.parametrize("verb", ["undo", "redo"])
def test_a_script_cannot_undo_the_start_or_redo_nothing(play, verb):
    report = play(order(verb), status=1)
    assert (report["round"], report["refused"]["reason"]) == (1, f"There is nothing to {verb}")


@pytest.mark.parametrize(
    ("orders", "keys", "message"),
    [
        ([ATTACK], {"dice": {"d20": [15]}}, 'orders #1: dice: no d4 is left for "Casualties on b"'),
        ([ATTACK], {"dice": {"d20": [3, 21]}}, "d20 #2: a d20 cannot show 21"),
        ([ATTACK], {"dice": {"twenty": [3]}}, '"twenty" is not a die'),
        ([ATTACK, order("a atack")], {}, 'orders #2: there is no order "atack". Did you mean "attack"?'),
        ([order("b attack", target="z")], {}, 'orders #1: there is no unit "z"'),
        ([order("a move")], {}, "orders #1: to: is missing"),
        ([{"unit": "a"}], {}, 'orders #1: an order needs "do"'),
        ([order("a undo")], {}, "orders #1: undo takes no key"),
        ([], {"dise": {}}, 'Did you mean "dice"?'),
    ],
)
def test_a_bad_script_saves_nothing(play, orders, keys, message):
    error = play(*orders, more=["--save", "out.battle"], status=2, **keys)
    assert error.startswith("battlemap: script.json: ")
    assert message in error
    assert not Path("out.battle").exists()


def test_a_seeded_battle_plays_the_same_in_two_sittings(play):
    first, second = [ATTACK, order("a end")], [order("b attack", target="a", force=True)]
    whole = play(*first, *second, more=["--seed", "5"])
    play(*first, more=["--seed", "5", "--save", "Åsa 戦い.battle"])
    saved = Path("Åsa 戦い.battle").read_bytes()
    assert play(*second, file="Åsa 戦い.battle") == whole
    assert play(*first, *second, more=["--seed", "6"])["log"] != whole["log"]
    assert Path("Åsa 戦い.battle").read_bytes() == saved


def test_a_script_answers_or_cancels_a_waiting_roll(run, play):
    file = shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1-grid.battle", "old.battle")
    assert run("check", file, "--json")["waiting"] == "Casualties on orcs"
    assert play(order("pikes face", to="east"), file=file, dice={"d4": [2]})["units"]["orcs"]["br"] == 9
    cancelled = play(order("undo"), file=file, dice={})
    assert (cancelled["waiting"], cancelled["units"]["orcs"]["br"]) == (None, 11)


def test_odds(run):
    report = run("odds", "duel.json", "A", "b", "--json")
    assert (report["hit"], report["casualties"]["5"], report["exact"]) == ("11/20", "1/20", True)
    assert ["Hit", "55%", "11/20"] in [
        line.split() for line in run("odds", "duel.json", "a", "b").splitlines()
    ]
    assert "melee range" in run("odds", "duel.json", "a", "c", "--json", status=1)["refused"]["reason"]


def test_the_bestiary_and_its_notice(run):
    creatures = {each["name"]: each for each in run("bestiary", "--json")}
    assert len(creatures) > 300
    assert [creatures["Goblin"][key] for key in ("cr", "size", "stealth", "range")] == [
        "1/4",
        "small",
        6,
        320,
    ]
    assert "Creative Commons" in run("bestiary")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check nowhere.toml", "nowhere.toml: there is no such file. The examples are river-crossing"),
        ("check .", ".: is not a file"),
        ("check", "required: FILE"),
        ("chekc duel.json", "invalid choice"),
        ("play duel.json --seed x", "--seed"),
        ("play duel.json --script nowhere.json", "nowhere.json: No such file"),
        ("play duel.json --save duel.json", "ends in .battle"),
        ("play duel.json --save no/folder.battle", "cannot be written"),
        ("odds duel.json a z", 'duel.json: there is no unit "z"'),
    ],
)
def test_bad_arguments(run, words, message):
    assert message in run(*words.split(), status=2)


def test_readable_output_keeps_text_as_text(run):
    write("odd.json", scenario(unit(MARKUP, "blue", 5, 5), name=f"{MARKUP}\x1b[2J"))
    script = write("script.json", {"orders": [order("guard", unit=MARKUP)] * 2})
    out = run("play", "odd.json", "--script", script, status=1)
    assert f"{MARKUP} stood guard" in out
    assert f"{MARKUP} (active)" in out
    assert f"Order #2 was refused: {MARKUP} already took" in out
    assert "\x1b[2J" not in out


def test_a_one_sided_battle_gets_a_warning(run):
    assert "Warning: No two enemies" in run("check", write("alone.json", scenario(unit("a", "blue", 5, 5))))


def test_the_real_command_needs_no_qt_and_survives_a_narrow_console():
    write("odd.json", scenario(unit(MARKUP, "blue", 5, 5)))
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "battlemap", "check", "odd.json"],
        env=os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "[bold]?sa[/x]" in done.stdout
    assert "PySide6" not in done.stderr


def test_a_script_cannot_undo_a_start_that_waits_for_its_dice(play):
    game = duel(rules={"initiative_ties": "unit"}, sides=[{"id": "blue", "dice": "typed"}], start=None)
    game.controller.begin()
    game.file.save_as(Path("tied.battle"))
    game.file.close()
    report = play(order("undo"), file="tied.battle", dice={"d20": [3, 9]}, status=1)
    assert (report["round"], report["active"]) == (1, "b")


def command(*words, **streams):
    return subprocess.run(
        [sys.executable, "-m", "battlemap", *words], stderr=subprocess.PIPE, text=True, **streams
    )


def test_a_closed_pipe_leaves_the_status_as_it_would_have_been():
    reader, writer = os.pipe()
    os.close(reader)
    done = command("play", "duel.json", "--json", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="this system has no device that is always full")
def test_a_full_device_is_named():
    with Path("/dev/full").open("w") as full:
        done = command("play", "duel.json", stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr and "Traceback" not in done.stderr


def test_an_empty_grid_is_no_traceback(run):
    run("check", write("empty.json", {"mode": "grid"}))
    run("play", "empty.json", status=2)
