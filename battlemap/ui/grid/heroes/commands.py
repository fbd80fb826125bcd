"""The commands for heroes, spells and powers. Those for deeds show only in a battle that has a hero."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.orders import Heal
from battlemap.rules.grid.views.gm import HeroView
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.forms.spell_editor import SpellEditor
from battlemap.ui.grid.heroes import deeds, hero_form, spell_forms
from battlemap.ui.grid.heroes.another_spell import another_spell
from battlemap.ui.grid.heroes.spell_list import list_spells
from battlemap.ui.grid.heroes.unit_powers import power_buttons, power_command
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.moving_hero import place_hero
from battlemap.ui.play.gm_map import step_from
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.commands import Command

_DEEDS = {ids.FIGHT: "Fight", ids.HEARTEN: "Hearten", ids.CHALLENGE: "Challenge", ids.STUNT: "Stunt"}
_FIGHT = "One ordinary round of attacks, with the player's own dice"
_HEARTEN = "A friend within 60 ft rallies, or takes heart"
_CHALLENGE = "A duel with an enemy's commander, its champion, or a great monster"
_STUNT = "Anything else: you name a DC and a reward"
_BLAST = "Damage to all in an area, such as burning oil"
_WRITE = "Write your own, from a copy of any other"


def hero_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game

    def make(piece: str | None) -> None:
        before = set(gm_map.view.heroes)
        game.order("make-hero", piece=piece)
        for key in gm_map.view.heroes.keys() - before:
            gm_map.select_hero(key)

    on_unit = partial(gm_map.unit_command("Unit/edit"), under="Its commander")
    on_marker = partial(Command, "Marker", why_not=gm_map.no_marker)
    piece = partial(Command, "Battle/pieces", under="Heroes and magic")
    return [
        *_deed_commands(gm_map),
        *(power_command(gm_map, number, id_) for number, id_ in enumerate(ids.POWERS, start=1)),
        piece(ids.ADD_HERO, "Add a champion…", partial(hero_form.add_hero, gm_map), icon="hero"),
        piece("ruling.blast", "A blast…", partial(spell_forms.blast, gm_map), "Shift+B", _BLAST),
        piece(
            "ruling.wound",
            "A wound…",
            partial(spell_forms.wound, gm_map),
            "Shift+W",
            "Damage in hit points, to the selected units or hero",
            why_not=lambda: None if gm_map.hero else gm_map.no_selection(),
        ),
        piece(ids.WRITE_SPELL, "Spells and powers…", lambda: SpellEditor(gm_map).show(), tip=_WRITE),
        on_unit("hero.make", "Make the commander a hero", lambda: make(game.selection[-1])),
        on_marker("marker.make-hero", "Make them a hero", lambda: make(gm_map.marker)),
        Command(
            "Spell", "spell.dispel", "End the spell here", lambda: game.order("dispel", at=gm_map.square)
        ),
    ]


def _deed_commands(gm_map: GridMap) -> list[Command]:
    """Make the commands for the selected hero, or else for one who has a deed to do in this turn."""
    game = gm_map.game

    def in_hand() -> HeroView | None:
        view = gm_map.view
        ready = (each for each in map(view.heroes.get, view.turn.heroes) if each and not each.idle)
        return view.heroes.get(gm_map.hero or "") or next(ready, None)

    def no_hero() -> str | None:
        return None if in_hand() else "Click a hero first"

    def no_deed() -> str | None:
        return game.busy() or (shown.idle if (shown := in_hand()) else no_hero())

    def listed(id_: str, label: str, run: Callable[[], object], **more: Any) -> Command:
        command = Command("Unit/hero", id_, label, run, under="The hero", **more)
        return replace(command, caption=lambda: label if gm_map.view.heroes else "")

    def on_hero(
        id_: str,
        label: str,
        run: Callable[[GridMap, Hero], object],
        keys: str = "",
        icon: str = "",
        about: str = "",
        *,
        deed: bool = False,
    ) -> Command:
        def start() -> None:
            if (shown := in_hand()) and not game.busy():
                gm_map.select_hero(shown.hero.id)
                run(gm_map, shown.hero)
            else:
                game.complain(no_deed() or "")

        why_not = no_deed if deed else no_hero
        return listed(id_, label, start, keys=keys, tip=about, icon=icon, why_not=why_not, overrulable=deed)

    deed = partial(on_hero, deed=True)
    return [
        listed(
            ids.NEXT_HERO,
            "The next hero",
            partial(_select_next, gm_map),
            keys="Q",
            tip="Select a hero, to do their deed",
            icon="hero",
            why_not=lambda: None if gm_map.view.heroes else "The battle has no heroes",
        ),
        on_hero(ids.CAST, "Cast", list_spells, "Shift+Q", "magic", "A spell or a class feature"),
        deed(ids.OTHER_SPELL, "Cast another spell…", another_spell),
        deed(ids.FIGHT, "Fight", deeds.fight, "Shift+F", "attack", _FIGHT),
        deed(ids.HEARTEN, "Hearten", deeds.hearten, "Shift+H", "rally", _HEARTEN),
        deed(ids.CHALLENGE, "Challenge", deeds.challenge, "Shift+D", "interlude", _CHALLENGE),
        deed(ids.STUNT, "Stunt", deeds.stunt, "Shift+S", "dice", _STUNT),
        on_hero(ids.JOIN, "Join or leave a unit", deeds.join_or_leave, "J", "move", "It costs nothing"),
        on_hero("hero.heal", "Heal the hero…", heal_hero),
        on_hero(ids.EDIT_HERO, "Edit the hero…", hero_form.edit_hero),
        on_hero("hero.place", "Place the hero freely", lambda m, h: m.canvas.take_up(place_hero(m, h.id))),
        on_hero("hero.remove", "Remove the hero", lambda _, hero: game.order("remove", units=[hero.id])),
    ]


def _select_next(gm_map: GridMap) -> None:
    """Select the next hero: those of this turn if it has any, then any captives, then their unit."""
    view = gm_map.view
    keys = list(view.turn.heroes or view.heroes)
    # Captives and the dead are not on the map, so this is the way to their cards.
    keys += [key for key, shown in view.heroes.items() if shown.hero.lost and key not in keys]
    if view.turn.heroes and view.active:
        keys.append(view.active.unit.id)
    gm_map.show_unit(step_from(gm_map.hero, keys))


def heal_hero(gm_map: GridMap, hero: Hero) -> None:
    form = OrderForm(gm_map, Heal, "Healing", f"For {hero.name}. Any healing brings them back to their feet.")
    form.text("amount", "Hit points", hint="12, or 2d4+2")
    form.give(units=[hero.id])


def acting_hero(gm_map: GridMap) -> HeroView | None:
    """Return the hero whose deeds the bar shows."""
    view = gm_map.view
    return view.heroes[gm_map.hero] if gm_map.hero in view.turn.heroes else view.active_hero


def hero_captions(gm_map: GridMap) -> dict[str, str]:
    """Return the captions, by command, of the buttons that the bar should show now."""
    view = gm_map.view
    if not (shown := acting_hero(gm_map)):
        ready = [each.hero.name for key in view.turn.heroes if not (each := view.heroes[key]).idle]
        powers = {id_: button.caption[:30] for id_, button in power_buttons(gm_map).items()}
        return powers | ({ids.NEXT_HERO: ready[0][:20] if len(ready) == 1 else "Heroes"} if ready else {})
    captions = _DEEDS | {ids.JOIN: "Leave" if shown.hero.unit else "Rejoin" if shown.hero.home else "Join"}
    if shown.spells or any(shown.hero.full_slots):
        captions[ids.CAST] = "Cast"
    elif shown.features:
        captions[ids.CAST] = "Feature"
    if view.active or len(view.turn.heroes) > 1:
        last = view.active and shown.hero.id == view.turn.heroes[-1]
        captions[ids.NEXT_HERO] = "The unit" if last else "Next hero"
    return captions
