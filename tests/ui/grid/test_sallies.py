"""Sallies in the window: offered as one click, drawn, animated and told."""

import pytest
from PySide6.QtCore import QVariantAnimation

from battlemap.controller.chronicle import seen_cues
from battlemap.controller.storybook import Storybook
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.heroes.commands import hero_captions
from battlemap.ui.play.total_picker import Totals
from battlemap.ui.players.projection import Projection
from tests.support import Game, order, scenario, unit
from tests.ui.grid.test_heroes import button, call_out, chip, home
from tests.ui.players.support import point_of
from tests.ui.players.test_secrets import give, told, view

ILSA = {"id": "ilsa", "player": "Ana", "class": "wizard", "level": 5, "unit": "archers", "leads": True}


def field(south=31, **keys):
    return scenario(
        unit("archers", "blue", 20, 20, facing="south", initiative=9),
        unit("orcs", "red", 20, south, br=12),
        heroes=[ILSA | {"spells": ["fireball"], "range": 0}],
        **keys,
    )


def said(offer):
    return [each.text for each in offer.remarks]


def test_a_spell_out_of_range_is_one_click_and_one_undo_with_real_dice(gm):
    gm.open(field(34, sides=[{"id": "blue", "dice": "typed"}]))
    before, steps, cues = gm.state, gm.controller.position, []
    gm.controller.listeners.append(cues.extend)
    gm.click(home(gm, "ilsa"))
    chip(gm, "8d6 fire")
    gm.hover((20, 33))
    assert said(gm.canvas.tool.offer) == ["Sally 80 ft and back", "Out of harm's way"]
    assert [each.piece for each in gm.canvas.tool.outlooks] == ["orcs"]
    gm.click((20, 33))
    call_out(gm, 28)
    assert (gm.controller.position, gm.state.heroes["ilsa"].unit, gm["orcs"].br) == (steps + 1, "archers", 8)
    assert [(cue.path[-1], cue.back) for cue in cues if cue.kind == "dash"] == [
        ((20, 26), False),
        ((20, 23), True),
    ]
    story = [each.line.text for each in Storybook(gm.controller.chronicle(players=False)).whole()]
    assert story[-1].startswith("On a sally from the archers, ilsa cast Fireball, which")
    gm.menu("Edit", "Undo")
    assert gm.state == before


@pytest.mark.parametrize("dragging", [False, True])
def test_a_fight_takes_the_hero_the_enemy_and_a_number(gm, dragging):
    gm.open(field())
    if dragging:
        gm.drag(home(gm, "ilsa"), (20, 31))
    else:
        gm.click(home(gm, "ilsa"))
        gm.click("orcs")
    gm.push_spot(gm.form.findChild(Totals), "16")
    ilsa = gm.state.heroes["ilsa"]
    assert (gm["orcs"].br, ilsa.unit, gm.state.turn.acted) == (10, "archers", False)
    assert ilsa.hp < ilsa.full_hp


def test_a_dash_with_no_way_back_is_marked(gm):
    gm.open(field(36))
    gm.click(home(gm, "ilsa"))
    button(gm, ids.FIGHT)
    gm.hover((20, 36))
    assert said(gm.canvas.tool.offer) == [
        "One way: 220 ft, and no way back to archers",
        "Struck by orcs for 3d6",
    ]


def test_no_damage_is_asked_for_an_enemy_beyond_any_dash(gm):
    gm.open(field(50, map={"width": 60, "height": 60}))
    gm.click(home(gm, "ilsa"))
    gm.click("orcs")
    assert "does not touch" in gm.notice and not gm.form


def test_a_hero_is_dragged_out_and_one_key_brings_them_back(gm):
    gm.open(field())
    gm.drag(home(gm, "ilsa"), (26, 20))
    assert (gm.state.heroes["ilsa"].at, gm.state.leader_of(gm["archers"]).id) == ((26, 20), "ilsa")
    assert hero_captions(gm.map)[ids.JOIN] == "Rejoin"
    gm.key("J")
    assert gm.state.heroes["ilsa"].unit == "archers"


def test_the_players_see_the_hero_at_the_far_end_as_the_blow_lands(qapp):
    game, cues = Game(*field()["units"], heroes=field()["heroes"]), []
    projection, before = Projection(told(game), point_of), view(game)
    game.controller.listeners.append(cues.extend)
    give(game, order("fight", hero="ilsa", target="orcs", damage=8, sally=True))
    projection.animated = True
    projection.present(told(game), seen_cues(cues, before, view(game)))
    ilsa = projection.battle_scene.props["ilsa"]
    projection.animations.findChild(QVariantAnimation).setCurrentTime(600)
    assert ilsa.pos() == point_of((20, 28))
    projection.animations.stop()
    assert ilsa.pos() == ilsa.home
