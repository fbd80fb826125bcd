"""The selected hero's card: how they stand at a glance, and then what they can do."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.ink import RIGHT, Ink, pen, width_of
from battlemap.drawing.palette import GOLD, THEME
from battlemap.rules.core.modifiers import signed
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.views.gm import HeroView
from battlemap.ui.grid.command_ids import EDIT_HERO, OTHER_SPELL
from battlemap.ui.grid.heroes.spell_list import begin
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.panels.hero_deeds import HeroDeeds
from battlemap.ui.grid.panels.machine_card import ability_chip, condition_chips
from battlemap.ui.play.card import PAD, CardPanel, Chip, Tile


def compose(card: CardPanel, ink: Ink, gm_map: GridMap, shown: HeroView) -> float:
    hero, view = shown.hero, gm_map.view
    unit = f"{'Leads' if shown.leads else 'With'} {view.units[hero.unit].unit.name}" if hero.unit else "Alone"
    kind = f"Level {hero.level} {hero.character_class.lower() or 'hero'} · {hero.player or shown.side.name}"
    card.draw_title(ink, hero_chip(shown), hero.name, kind, unit if hero.fighting else hero.fate.label)
    y = 68.0 if hero.hp is None else 102
    if hero.hp is not None:
        full = hero.full_hp or 0
        caption = f"Hit points, and {hero.temp_hp} temporary" if hero.temp_hp else "Hit points"
        health = Tile("current_hp", str(hero.hp), caption, "At 0 they are down.")
        card.draw_meter(ink, health, full, 76, THEME.bad if 4 * hero.hp <= full else THEME.good)
    y = _draw_slots(card, ink, hero, _draw_figures(card, ink, shown, y))
    y = card.draw_chips(ink, _state_chips(card, gm_map, shown), y, "chip of state")
    deeds = card.findChild(HeroDeeds) or HeroDeeds(card, gm_map)
    y, folded = deeds.draw(ink, shown, y)
    if any(hero.full_slots):
        folded.append(
            card.command_chip("Another spell…", "Give its shape, size, dice and save.", OTHER_SPELL)
        )
    edit = card.command_chip("Edit…", hero.notes[:1500] or "Their whole sheet.", EDIT_HERO)
    return card.draw_chips(ink, [*folded, *map(ability_chip, shown.abilities), edit], y)


def _draw_figures(card: CardPanel, ink: Ink, shown: HeroView, top: float) -> float:
    """Draw the figures in one line, each of which can be typed over."""
    hero = shown.hero
    figures = [
        Tile("ac", str(hero.ac or "–"), "AC", "Each 2 points over 14 take a die off a unit's blow."),
        Tile("damage", str(hero.damage), "Damage", "A usual round of attacks, which the figures below take."),
        Tile("spell_dc", str(hero.spell_dc), "DC", "Their spell save DC.")
        if shown.spells
        else Tile("range", str(hero.range), "Range", "In feet."),
        Tile("charisma", signed(hero.charisma), "Cha", "Charisma, for heartening and as a commander."),
    ]
    widths = [width_of(each.caption, 11) + width_of(each.value, 15, "bold") + 4 for each in figures]
    x, gap = float(PAD), (card.room - sum(widths)) / (len(figures) - 1)
    for figure, width in zip(figures, widths, strict=True):
        ink.text(figure.caption, x, top + 12, 11, THEME.muted)
        ink.text(figure.value, x + width, top + 11, 15, THEME.text, "bold", align=RIGHT)
        card.editable(ink, figure.key, figure.value, QRectF(x - 5, top - 1, width + 10, 25), figure.tip)
        x += width + gap
    return top + 26


def _draw_slots(card: CardPanel, ink: Ink, hero: Hero, top: float) -> float:
    x, y = float(PAD), top + 9
    for level, (left, most) in enumerate(zip(hero.slots, hero.full_slots, strict=True), start=1):
        if not most:
            continue
        if x + 26 + 14 * most > PAD + card.room:
            x, y = PAD, y + 19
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
    return y + 14 if any(hero.full_slots) else top


def _state_chips(card: CardPanel, gm_map: GridMap, shown: HeroView) -> list[Chip]:
    hero, chips = shown.hero, []
    for cost in hero.harm[-12:]:
        about = f"{cost.source}: {cost.text}. Click to clear or correct it."
        chips.append(card.command_chip(cost.text[:40], about, EDIT_HERO))
    if shown.concentration:
        about = "It ends if they cast another such spell, or go down. Click to let it go."
        drop = card.game.ordering("drop-spell", caster=hero.id)
        chips.append(
            Chip(f"Concentrating on {shown.concentration}", about, True, drop, f"End {shown.concentration}")
        )
    repeated = {each.name for each in shown.timed if each.kind == "repeat"}
    again = {spell.name: spell for spell in shown.spells if spell.name in repeated and spell.concentration}
    for name, spell in again.items():
        strike = partial(gm_map.game.attempt, partial(begin, gm_map, hero, spell))
        chips.append(Chip(f"Again: {name}", "Click to strike again, for a deed and no slot.", True, strike))
    others = [each for each in shown.timed if each.kind != "repeat" or each.name not in again]
    chips += condition_chips(gm_map.game, hero.id, others)
    if hero.reserve:
        when = f"Arrives in round {hero.arrives}" if hero.arrives else "In reserve"
        arrive = card.game.ordering("arrive", units=[hero.id])
        chips.append(Chip(when, "Click to bring them on now.", True, arrive))
        chips.append(card.reserve_chip([hero.id], announced=hero.announced))
    return chips
