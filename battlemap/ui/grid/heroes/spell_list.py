"""Choosing one of a hero's spells or class features, and beginning it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.magic.feature_wording import uses_text, words_for
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.play.deeds import free_slot
from battlemap.rules.grid.play.features import fellow_duellists, is_by_hand
from battlemap.ui.grid.heroes import deeds
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from battlemap.ui.grid.heroes.another_spell import another_spell
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.basics import menu_text, tip
from battlemap.ui.widgets.forms import Form


def begin(gm_map: GridMap, hero: Hero, spell: Spell, at: Square | None = None) -> None:
    """Start aiming it, at a square if one is given. A feature that needs no aim is used at once."""
    if is_by_hand(gm_map.planner.table, hero, spell):
        gm_map.game.order("cast", hero=hero.id, spell=spell.id)
    elif spell.timing is Timing.FIGHT:
        deeds.fight(gm_map, hero, use=[spell.id])
    elif spell.timing is Timing.ALWAYS or (spell.feature and spell.on_its_user):
        gm_map.game.order("cast", hero=hero.id, spell=spell.id)
    elif fellows := fellow_duellists(gm_map.planner.table, hero, spell):
        _use_in_duel(gm_map, hero, spell, fellows)
    else:
        deeds.cast(gm_map, hero, spell)
        if at and isinstance(tool := gm_map.canvas.tool, AimingSpell):
            tool.go_to(at)
            tool.aim(None)


def _use_in_duel(gm_map: GridMap, hero: Hero, spell: Spell, fellows: list[str]) -> None:
    """Use a feature on the only hero in a duel, or ask which of them it is for."""
    if len(fellows) == 1:
        gm_map.game.order("cast", hero=hero.id, spell=spell.id, target=fellows[0])
        return
    form = Form(gm_map.canvas, spell.name, words_for(spell, hero))
    form.choice("target", "On", {key: gm_map.battle.heroes[key].name for key in fellows})
    form.offer("Use it", lambda values: gm_map.game.submit("cast", hero=hero.id, spell=spell.id, **values))


def list_spells(gm_map: GridMap, hero: Hero, spells: Iterable[Spell] | None = None) -> None:
    """Pop up a menu of these spells or, with none given, of all the hero's features and spells."""
    shown, menu = gm_map.view.heroes[hero.id], QMenu(gm_map.canvas, toolTipsVisible=True)
    menu.aboutToHide.connect(menu.deleteLater)
    for spell in (*shown.features, *shown.spells) if spells is None else spells:
        level = ordinal(spell.level) if spell.level else ""
        cost = uses_text(spell, hero) or ("no slot left" if free_slot(hero, spell) is None else level)
        entry = menu.addAction(f"{menu_text(spell.name)}\t{cost}", partial(begin, gm_map, hero, spell))
        entry.setToolTip(tip(words_for(spell, hero)))
    if spells is None:
        menu.addSeparator()
        menu.addAction("Another spell…", partial(another_spell, gm_map, hero))
    menu.popup(QCursor.pos())
