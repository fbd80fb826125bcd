"""Marks and talk around an army change nothing, and no troops are lost in a name or a remark."""

import json
import random
import re
from pathlib import Path

import pytest

from battlemap.files.library import library
from battlemap.rules.armies.lines.doubts import doubts_in
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.muster import muster
from battlemap.rules.core.errors import BadInput

# A language model wrote and labelled these lines without seeing the reader.
LINES = json.loads(Path(__file__).with_name("model_written_lines.json").read_text(encoding="utf-8"))


def mustered(text):
    return muster(read_line(text, library), library)


def entries(text):
    mustered(text)
    return ", ".join(map(str, read_line(text, library).entries)).lower()


def test_model_written_lines_keep_every_head_and_machine():
    for case in LINES:
        force = mustered(case["line"])
        meant = sum(map(int, re.findall(r"\d+", case["means"])))
        assert (force.count(), len(force.machines)) == (case["heads"], meant - case["heads"]), case["line"]


NAMES = ("{}s", "[[{}]]s", "[[Bestiary/{0}|{0}s]]", "**{}**s", "[{}s](https://example.org/5e)", "||{}s||")
ROWS = ("{n} {who}", "{who} x{n}", "{who}: {n}", "{who} ({n})", "~~7~~ {n} {who}", "{n} {who} #war/day2")
BULLETS = ("", "- ", "> ", "> - ", "- [x] ", "[ ] ", "⚔️ ", "👍🏽 ", "1️⃣ ", ":crossed_swords: ", ">>> ")
TOPS = ("", "**Army of the Red Duke**\n", "> [!info]- Foes\n", "### Siege (day 3)\n", "```md\n", "@DM\n")
ENDS = ("", "\n#session12", "\n```", "\n<@1234> thanks!", "\n![[map 2.png]]")
OPENERS = (
    "ok so they’ve got like ",
    "@DM my side is ",
    "they have ",
    "the enemy brings ",
    "we're up against ",
)
JOINS = (", ", " and ", ", oh and ", " plus ", "... and also ", ". They also have ")
HIDING = (
    "200 orcs ({})",
    "200 orcs (with {})",
    "200 orcs (tired, led by {})",
    "200 orcs, mounted (plus {})",
    "200 orcs - {}",
    "200 orcs guarding {}",
    "200 orcs named Fangs beside {}",
    "200 orcs (tired w/{})",
    "Orc | 200 | and {}",
    "## {}\n200 orcs",
    "**Host of {}**\n- 200 orcs",
    "§ {}\n200 orcs",
    "Attack by {}: 200 orcs",
    "Attack by {} - 200 orcs",
    "{} have 200 orcs",
    "200 orcs\n{} total",
    "200 orcs %%{}%%",
)


def test_marks_and_talk_leave_every_head():
    dice = random.Random(1)
    for _ in range(150):
        army = {who: dice.randint(30, 400) for who in dice.sample(["Orc", "Gnoll", "Archer", "Ghoul"], 3)}
        name, row, bullet = map(dice.choice, (NAMES, ROWS, BULLETS))
        rows = (bullet + row.format(n=n, who=name.format(who)) for who, n in army.items())
        note = dice.choice(TOPS) + "\n".join(rows) + dice.choice(ENDS)
        said = dice.choice(JOINS).join(f"{n} {name.format(who)}" for who, n in army.items())
        for text in (note, dice.choice(OPENERS) + said + dice.choice(("", " lol", " I think", " too!"))):
            assert mustered(text).count() == sum(army.values()), text


@pytest.mark.parametrize("place", HIDING)
def test_troops_in_a_name_or_a_remark_are_counted_or_refused(place):
    others = {
        "12 ogres": 12,
        "twelve ogres": 12,
        "an ogre": 1,
        "a dragon": 1,
        "9 gribblies": 9,
        "six blobs": 6,
    }
    for words, heads in others.items():
        try:
            force = mustered(place.format(words))
        except BadInput:
            continue
        assert force.count() == 200 + heads, words


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("200 orcs (with 2 ogres and a troll)", "200 orcs, 2 ogres, 1 troll"),
        ("200 orcs (led by an ogre)", "200 orcs, 1 ogre"),
        ("200 orcs (+2 to hit, 2 attacks), AC 13, 15 hp each", "200 orcs"),
        ("Infantry, heavy: 200", "200 heavy infantry"),
        ("Infantry, heavy\t200\nGiants, hill\t3", "200 infantry heavy, 3 giants hill"),
        ("Isengard\nOrcs\n200\nOgres\n9", "200 orcs, 9 ogres"),
        ("200\nOrcs\n9\nOgres", "200 orcs, 9 ogres"),
        ("## Orcs (500)\n- 300 archers\n- 200 spearmen", "300 orc archers, 200 orc spearmen"),
        ("300 orcs\n200 orcs\nTotal: 500 orcs", "300 orcs, 200 orcs"),
        ("200 [[Hobgoblin|soldiers]]", "200 hobgoblin soldiers"),
        ("200 orcs/50 gobbos then 3 trolls, etc.", "200 orcs, 50 gobbos, 3 trolls"),
        ('{"orcs": 200, "trolls": 3}', "200 orcs, 3 trolls"),
        ("Lord Varn's 200 knights", "200 knights"),
        ("Defenders (session 12)\n200 guards", "200 guards"),
        ("The lich commands 200 skeletons", "1 lich, 200 skeletons"),
        ("Round 3: 200 orcs arrive", "200 orcs"),
        ("Army of the Seven Kingdoms: 900 inf", "900 inf"),
    ],
)
def test_notes_are_read_as_they_are_meant(text, read):
    assert entries(text) == read


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Gribblies\n200 orcs", "Gribblies"),
        ("Beholder\n- 200 orcs", "Beholder"),
        ("> ⚔️ 200 [[Orc]]s (led by a gribbly)", "gribbly"),
        ("ok so gribbly, 200 orcs", "ok so gribbly"),
    ],
)
def test_a_word_that_may_be_a_creature_is_asked_about(text, word):
    assert [text[each.start : each.end] for each in doubts_in(text, library)] == [word]


def test_a_phrase_is_not_taken_for_a_misspelt_creature():
    with pytest.raises(BadInput, match="most like") as refused:
        mustered("whoever got there first, Red Duke, 200 orcs")
    assert "Did you mean" not in str(refused.value)
