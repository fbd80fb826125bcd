"""The selected hero's card: hit points, slots to cross off, and spells to click."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import GOLD, THEME
from battlemap.rules.core.modifiers import signed
from battlemap.rules.grid.magic.wording import ordinal, plain_words
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.play.deeds import free_slot
from battlemap.rules.grid.views.gm import HeroView
from battlemap.ui.grid.command_ids import EDIT_HERO, OTHER_SPELL
from battlemap.ui.grid.heroes import deeds
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.panels.machine_card import ability_chip, condition_chips
from battlemap.ui.play.card import PAD, CardPanel, Chip, Tile


def compose(card: CardPanel, ink: Ink, gm_map: GridMap, shown: HeroView) -> float:
    hero, view = shown.hero, gm_map.view
    unit = f"{'Leads' if shown.leads else 'With'} {view.units[hero.unit].unit.name}" if hero.unit else "Alone"
    kind = f"Level {hero.level} {hero.character_class.lower() or 'hero'} · {hero.player or shown.side.name}"
    card.draw_title(ink, hero_chip(shown), hero.name, kind, unit if hero.fighting else hero.fate.label)
    y = 68 if hero.hp is None else 108
    if hero.hp is not None:
        full = hero.full_hp or 0
        health = Tile("current_hp", str(hero.hp), "Hit points", "At 0 they are down.")
        card.draw_meter(ink, health, full, 78, THEME.bad if 4 * hero.hp <= full else THEME.good)
    tiles = [
        Tile("charisma", signed(hero.charisma), "Charisma", "For heartening, and as a commander."),
        Tile("damage", str(hero.damage), "Damage", "A usual round of attacks, which the autopilot takes."),
        Tile("initiative", signed(hero.initiative), "Initiative", "Their place in the order while alone."),
        Tile("spell_dc", str(hero.spell_dc), "Spell DC", "")
        if shown.spells
        else Tile("range", str(hero.range), "Range", "In feet."),
    ]
    card.draw_tiles(ink, tiles, y)
    return card.draw_chips(ink, _chips(card, gm_map, shown), _draw_slots(card, ink, hero, y + 56))


def _draw_slots(card: CardPanel, ink: Ink, hero: Hero, top: float) -> float:
    x, y = float(PAD), top + 9
    for level, (left, most) in enumerate(zip(hero.slots, hero.full_slots, strict=True), start=1):
        if not most:
            continue
        if x + 26 + 14 * most > PAD + card.room:
            x, y = PAD, y + 22
        x += ink.text(ordinal(level), x, y, 11, THEME.muted) + 4
        for pip in range(most):
            centre, free = QPointF(x + 7, y), pip < left
            ink.disc(centre, 5, GOLD if free else None, pen(GOLD if free else THEME.faint, 1.3))
            if not free:
                ink.icon("cross", centre, 11, THEME.muted)
            after = [*hero.slots[: level - 1], left - 1 if free else left + 1, *hero.slots[level:]]
            toggle = card.game.ordering("edit-hero", hero=hero.id, slots_left=after)
            about = f"Click to {'cross off' if free else 'give back'} a slot of {ordinal(level)} level."
            card.spot(ink, f"slot {level} {pip}", QRectF(x, y - 9, 14, 18), about, toggle)
            x += 14
        x += 10
    return y + 18 if any(hero.full_slots) else top


def _chips(card: CardPanel, gm_map: GridMap, shown: HeroView) -> list[Chip]:
    hero, chips = shown.hero, []
    for cost in hero.harm[-12:]:
        about = f"{cost.source}: {cost.text}. Click to clear or correct it."
        chips.append(card.command_chip(cost.text[:40], about, EDIT_HERO))
    for spell in reversed(shown.spells):
        cast = partial(deeds.cast, gm_map, hero, spell)
        chips.append(Chip(spell.name, plain_words(spell), free_slot(hero, spell) is not None, cast))
    if any(hero.full_slots):
        chips.append(card.command_chip("Another spell…", "Give its shape, size, dice and save.", OTHER_SPELL))
    if shown.concentration:
        about = "It ends if they cast another such spell, or go down. Click to let it go."
        drop = card.game.ordering("drop-spell", caster=hero.id)
        chips.append(Chip(f"Concentrating on {shown.concentration}", about, True, drop))
    chips += condition_chips(gm_map.game, hero.id, shown.timed)
    if hero.reserve:
        when = f"Arrives in round {hero.arrives}" if hero.arrives else "In reserve"
        arrive = card.game.ordering("arrive", units=[hero.id])
        chips.append(Chip(when, "Click to bring them on now.", True, arrive))
        chips.append(card.reserve_chip([hero.id], announced=hero.announced))
    chips += map(ability_chip, shown.abilities)
    return [*chips, card.command_chip("Edit…", hero.notes[:1500] or "Their whole sheet.", EDIT_HERO)]
