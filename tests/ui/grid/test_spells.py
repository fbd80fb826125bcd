"""Spells in the window: concentration, reactions, later strikes, and the form for another spell."""

from battlemap.files.library import shipped
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.ui.grid.forms.spell_editor import SpellEditor
from battlemap.ui.grid.heroes.another_spell import KINDS, another_spell
from tests.support import scenario, unit
from tests.ui.grid.test_heroes import ORCS, chip, home


def open_with(gm, *spells):
    ilsa = {"id": "ilsa", "player": "Ana", "unit": "watch", "slots": [3] * 4, "spells": list(spells)}
    gm.open(
        scenario(
            unit("watch", "blue", 20, 20, facing="south", initiative=9, br=30),
            unit("orcs", "red", 20, 27, creatures=ORCS),
            heroes=[ilsa],
            rules={"deeds": 3},
        )
    )
    gm.click(home(gm, "ilsa"))


def remarks(gm):
    return [each.text for each in gm.map.canvas.tool.offer.remarks]


def test_a_spell_strikes_again_warns_of_its_end_and_is_let_go(gm):
    open_with(gm, "call lightning", "web")
    for _ in range(2):
        chip(gm, "3d10 lightning")
        gm.click("orcs")
    assert gm.map.battle.heroes["ilsa"].slots == (3, 3, 2, 3)
    chip(gm, "hindered")
    gm.hover("orcs")
    assert "It ends the concentration on Call lightning" in remarks(gm)
    gm.key("Escape")
    chip(gm, "let it go")
    assert gm.map.battle.conditions
    gm.choose("End Call lightning")
    assert gm.map.battle.conditions == ()


def test_another_spell_may_be_of_any_kind(gm):
    open_with(gm)
    for kind, (caption, _) in KINDS.items():
        another_spell(gm.map, gm.map.battle.heroes["ilsa"])
        own = {"name": kind} | ({"text": "Ice"} if kind == "words" else {})
        gm.fill(kind=caption, **({} if kind == "listed" else own))
        assert not gm.form, kind
        gm.key("Escape")
    assert len(gm.map.battle.heroes["ilsa"].spells) == len(KINDS)


def test_the_editor_keeps_every_key_of_every_built_in_spell(qapp):
    for spell in (read_spell(each) for each in shipped("spells").values() if "feature" not in each):
        assert read_spell(SpellEditor.fields(spell.written()).values()) == spell
