"""Each sample that is text or a spreadsheet, written in three other ways that mean the same."""

import json
import re
import textwrap
from pathlib import Path

import pytest

from battlemap.files.creatures import read_creatures, read_pasted
from battlemap.rules.armies.lines.line import is_an_army
from tests.files.creature_files import cut_to

SMALL = Path(__file__).parents[2] / "fixtures" / "creatures"
EXPECTED = json.loads((SMALL / "expected.json").read_text("utf-8"))


def swap(*pairs):
    def changed(text):
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    return changed


def rewrite(pattern, new):
    return lambda text: re.sub(pattern, new, text, flags=re.MULTILINE)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 38) for line in text.split("\n"))


def on_one_line(text):
    return " ".join(text.split())


def quoted(text):
    return "> [!info]\n" + textwrap.indent(text, "> ", lambda _: True)


def below(title):
    return lambda text: f"{title}\n\n{text}"


colons = rewrite(r"^(Armou?r Class|AC|Hit Points|HP|Speed|Skills|Senses|Challenge|CR) ", r"\1: ")
bold_colons = rewrite(r"\*\*([A-Z][A-Za-z ]+)\*\* (?!::)", r"**\1:** ")
double_spaced = swap("\n", "\n\n")
html_bold = rewrite(r"\*\*([A-Z][A-Za-z ]+)\*\* ", r"<b>\1</b>&nbsp;")
tildes = swap("```", "~~~")

VARIATIONS = {
    "pasted-2014.txt": [
        on_one_line,
        swap(
            "Stalker\nSmall", "Stalker\nLegacy This is an older monster. Learn More\nMarsh Folk, p. 4\nSmall"
        ),
        swap("Challenge 1/2 (100 XP)\n", "", "Reed Stalker\n", "REED STALKER CHALLENGE ½\n"),
    ],
    "pasted-2024.txt": [
        colons,
        rewrite(r"([A-Z][a-z]{2}) (\d+) ([+−]\d) ([+−]\d) *", r"\1\n\2\n\3\n\4\n"),
        swap("\nHP 22", " | HP 22", "\nSpeed", " | Speed", "Stalker\nSmall", "Stalker - Small"),
    ],
    "breaths-in-prose.txt": [
        wrapped,
        swap("). ", "): ", "Dexterity saving throw", "Dex save"),
        swap("Recharges after a Short or Long Rest", "1/Rest", "27 (6d8)", "6d8", "\n\n", "\n"),
    ],
    "scores-before-ac.txt": [
        double_spaced,
        swap("Large humanoid", "Large Woodman", " (", "\n("),
        rewrite(r"^([A-Z]{3})\n(.*)\n(?=[A-Z]{3}\n)", r"\1 \2 "),
    ],
    "scores-run-together.txt": [
        swap("STRDEXCONINTWISCHA", "StrDexConIntWisCha", " (", "("),
        rewrite(r"^14 \(.*", "Score 14 16 13 7 12 9\nMod +2 +3 +1 -2 +1 -1"),
        swap("Stalker\n", "Stalker\nTerror Of The Heath\n", "XP)", "XP)\nShy. The stalker hides."),
    ],
    "homebrewery-legacy.md": [
        bold_colons,
        swap("> - ", "> * "),
        swap("___\n> ##", "___\n___\n> ##", ">*S", ">![a](b.png)\n>*S"),
    ],
    "homebrewery-v3.md": [
        html_bold,
        swap("## Reed Stalker", "**Reed Stalker**"),
        swap("___\n", "\\column\n"),
    ],
    "homebrewery-v3-table.md": [
        swap(" ::", ""),
        swap("**Resistances**", "**Damage Resistances**", "Lightning, Necrotic", "Lightning,Necrotic"),
        swap("# The Kiln Road", "| Name | CR |\n|---|---|\n| Culvert Poacher | 1/4 |"),
    ],
    "tight-commas.md": [
        swap("piercing,and slashing", "piercing and slashing damage"),
        swap("; bludgeoning", ",bludgeoning"),
        swap(
            "bludgeoning,piercing,and slashing from nonmagical attacks",
            "nonmagical bludgeoning/piercing/slashing",
        ),
    ],
    "breath-with-colon.md": [
        swap("Cold Breath (Recharge 5-6):", "**Cold Breath** (Recharge 5–6):"),
        swap("Cold Breath (Recharge 5-6): ", "##### Cold Breath (Recharge 5-6)\n>"),
        swap("Cold Breath (Recharge 5-6):", "***Cold Breath:*** (Recharge 5-6)"),
    ],
    "lines-after-challenge.md": [
        swap("- Alias: [Old Greyback](other.md)", "Old Greyback\n\nIt has slept for an age."),
        swap("- **Damage", "\nStony Hide. Cold bothers it.\n\n- **Damage"),
        swap("** fire", "** fire\nIt dislikes cold and acid."),
    ],
    "Tallow Wight.md": [
        swap("<br><br>", " "),
        below("[[Monsters]] > [[Undead]]"),
        lambda text: f"---\ntags: [undead]\ncr: 3\n---\n{text}",
    ],
    "obsidian-statblock.md": [
        quoted,
        rewrite(r"  - (\w+): (\d)", r"  - name: \1\n    desc: '+\2'"),
        swap("desc: Among", "desc: *Among*: of", "hp: 22\n", ""),
    ],
    "obsidian-actions-as-text.md": [
        tildes,
        rewrite(r"\[Gaff, (.*)\]", r"Gaff: \1"),
        swap("stats: [ 11, 17, 9, 10, 8, 12 ]", "stats: [11 (+0), '17', 9, 10, 8, 12]"),
    ],
    "obsidian-links.md": [
        swap("[[Fey]]", "[[Kinds/Fey#Marsh|Fey]] (monk)"),
        swap("[[Sylvan]]", "[Sylvan](Tongues/Sylvan.md)"),
        swap("size: Large", "size: [[Large]]\nimage: ![[monk.png|200]]"),
    ],
    "obsidian-linked-skills.md": [
        swap("[[Stealth]]", "[[Skills#Stealth|Stealth]]"),
        swap("[[Perception]]", '"[Perception](skills.md#Perception)"'),
        rewrite(r"skillsaves:\n.*\n.*", "skillsaves: [[Perception]] +5, [[Stealth]] +7"),
    ],
    "obsidian-srd-base.md": [
        swap("monster:", "creature:"),
        swap("monster: Ogre", "extends: [[ogre]]"),
        lambda text: text.replace("```statblock", "---\nstatblock: true").replace("```", "---"),
    ],
    "bare-statblock.yaml": [
        below("# From the marsh\n---"),
        lambda text: "- " + textwrap.indent(text, "  ").lstrip(),
        swap("type: fey", "type: [[Fey]]\nnotes: slippery: very"),
    ],
    "bare-word-speed.csv": [swap(",fly,", ',"swim, fly",'), swap(",fly,", ",Flying,"), swap(",", ";")],
    "range-in-full-text.csv": [
        swap("full_text", "Full Text", ",NA,", ",,"),
        swap("Ranged Attack Roll:", "*Ranged Attack Roll:*"),
        swap("22 (5d6 + 5),22,", "5d6 + 5,,"),
    ],
    "save-plus-zero.csv": [
        swap("+0", "0", "+6", "6"),
        swap("-,", ","),
        swap(" save", " Saving Throw", "-", "—"),
    ],
    "two-size-letters.csv": [swap("S, M", "S/M"), swap("S, M", "Sm or Med"), swap("S, M", "Small,Medium")],
    "speed-by-form.csv": [
        swap("35 ft., 50 ft. (stag form only)", "50 ft. in stag form, 35 ft."),
        swap("50 ft. (stag", "fly 50 ft. (owl"),
        swap(" (on foot), 60 ft (mounted)", " on foot or 60 ft when mounted"),
    ],
    "thousands-in-hp.csv": [
        swap("1.050", "1,050"),
        swap("1 200", "1\u00a0200"),
        swap("1.050", "1.050 (100d20)"),
    ],
}


@pytest.mark.parametrize(("name", "number"), [(name, number) for name in VARIATIONS for number in range(3)])
def test_a_sample_written_another_way_is_read_the_same(name, number, tmp_path):
    text = (SMALL / name).read_text("utf-8")
    changed = VARIATIONS[name][number](text)
    assert changed != text
    (path := tmp_path / name).write_text(changed, "utf-8")
    reading = read_creatures(path)
    assert (cut_to(reading.creatures, EXPECTED[name]), reading.bad) == (EXPECTED[name], [])


@pytest.mark.parametrize("name", EXPECTED)
def test_no_sample_is_taken_for_an_army_list(name):
    assert not is_an_army((SMALL / name).read_text("utf-8"))


DRAKE = """Slate Drake
Large Dragon, Unaligned
AC 18 Initiative +4 (14)
HP 178 (17d10 + 85)
Speed 40 ft., Climb 40 ft., Fly 80 ft.
Skills Animal Handling +3, Perception +8, Sleight of Hand +4, Stealth +4
Resistances Acid, Bludgeoning, Lightning, Necrotic, Piercing, Thunder
Senses Blindsight 30 ft., Darkvision 120 ft.; Passive Perception 19
CR 10 (XP 5,900, or 7,200 in lair; PB +4)
Traits
Slate Skin. In its lair it has Immunity to Cold damage, and regains 10 Hit Points. Its Speed is doubled.
Actions
Multiattack. It makes two Shard attacks, or uses Sleep Breath.
Shard. Ranged Attack Roll: +9, range 60/240 ft. Hit: 9 (1d8 + 5) Piercing damage.
Cold Breath (Recharge 5–6). Constitution Saving Throw: DC 17, each creature in a 60-foot-long, 5-foot-wide \
Line. Failure: 56 (16d6) Cold damage plus 7 (2d6) Necrotic damage. Success: Half damage.
Sleep Breath (1/Day). Wisdom Saving Throw: DC 14, each creature in a 30-foot Cone. Failure: The target has \
the Unconscious condition until it takes damage.
"""


def test_a_block_is_the_same_however_a_pdf_wraps_it():
    whole = read_pasted(DRAKE)
    assert [len(whole.creatures[0][key]) for key in ("powers", "resists", "immune")] == [2, 6, 0]
    for width in range(26, 90):
        reading = read_pasted("\n".join(textwrap.fill(line, width) for line in DRAKE.split("\n")))
        assert reading.found == whole.found, width
