"""The commands for heroes, spells and powers. Those for deeds show only in a battle that has a hero."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from battlemap.rules.grid.magic.powers import Power
from battlemap.rules.grid.magic.wording import ordinal, plain_words
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.play.actions import no_action
from battlemap.rules.grid.play.deeds import free_slot
from battlemap.rules.grid.views.gm import GridView, HeroView
from battlemap.ui.command_ids import ADD_PARTY
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.forms.spell_editor import SpellEditor
from battlemap.ui.grid.heroes import deeds, hero_form, spell_forms
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.moving_hero import place_hero
from battlemap.ui.widgets.basics import menu_text, tip
from battlemap.ui.widgets.commands import Command, submenu
from battlemap.ui.widgets.forms import Form

_DEEDS = {ids.FIGHT: "Fight", ids.HEARTEN: "Hearten", ids.CHALLENGE: "Challenge", ids.STUNT: "Stunt"}
_FIGHT = "One ordinary round of attacks, with the player's own dice"
_HEARTEN = "A friend within 60 ft rallies, or takes heart"
_CHALLENGE = "Call out the commander of a unit that they touch"
_STUNT = "Anything else: you name a DC and a reward"
_BLAST = "Damage to all in an area, such as burning oil"
_WRITE = "Write your own, from a copy of any other"
_NO_HEROES = "The battle has no heroes"


class HeroCommands:
    def __init__(self, gm_map: GridMap) -> None:
        self._map, self._game = gm_map, gm_map.game

    @property
    def view(self) -> GridView:
        view: GridView = self._game.view
        return view

    @property
    def in_hand(self) -> HeroView | None:
        """The selected hero, or else one who has a deed to do in this turn."""
        ready = (each for each in map(self.view.heroes.get, self.view.turn.heroes) if each and not each.idle)
        return self.view.heroes.get(self._map.hero or "") or next(ready, None)

    def _no_hero(self) -> str | None:
        return None if self.in_hand else "Click a hero first"

    def _no_deed(self) -> str | None:
        return self._game.busy() or self._no_hero() or (self.in_hand.idle if self.in_hand else None)

    def _on_hero(
        self,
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
            if (shown := self.in_hand) and not self._game.busy():
                self._map.select_hero(shown.hero.id)
                run(self._map, shown.hero)
            else:
                self._game.complain(self._no_deed() or "")

        why_not = self._no_deed if deed else self._no_hero
        command = self._for_heroes(id_, label, start, why_not)
        return replace(command, keys=keys, tip=about, icon=icon, overrulable=deed)

    def _for_heroes(
        self, id_: str, label: str, run: Callable[[], object], why_not: Callable[[], str | None]
    ) -> Command:
        """Return a command that is listed only in a battle that has heroes."""
        return Command(
            "Unit/hero", id_, label, run, why_not=why_not, caption=lambda: label if self.view.heroes else ""
        )

    def commands(self) -> list[Command]:
        gm_map, game = self._map, self._game
        return [
            *submenu("The hero", *self._hero_commands()),
            *map(self._power_command, range(len(ids.POWERS))),
            *submenu("Heroes and magic", *self._battle_commands()),
            Command(
                "Unit/edit",
                ids.MAKE_HERO,
                "Make the commander a hero",
                lambda: self._make(game.selection[-1]),
                why_not=gm_map.no_selection,
                under="Its commander",
            ),
            Command(
                "Marker",
                "marker.make-hero",
                "Make them a hero",
                lambda: self._make(gm_map.marker or ""),
                why_not=lambda: None if gm_map.marker in self.view.markers else "Click a marker first",
            ),
            Command(
                "Spell", "spell.dispel", "End the spell here", lambda: game.order("dispel", at=gm_map.square)
            ),
        ]

    def _hero_commands(self) -> list[Command]:
        on_hero, deed = self._on_hero, partial(self._on_hero, deed=True)
        following = self._for_heroes(
            ids.NEXT_HERO, "The next hero", self._next, lambda: None if self.view.heroes else _NO_HEROES
        )
        return [
            replace(following, keys="Q", tip="Select a hero, to do their deed", icon="hero"),
            deed(ids.CAST, "Cast", self._list_spells, "Shift+Q", "magic", "Or click the spell on their card"),
            deed(ids.OTHER_SPELL, "Cast another spell…", self._other_spell),
            deed(ids.FIGHT, "Fight", deeds.fight, "Shift+F", "attack", _FIGHT),
            deed(ids.HEARTEN, "Hearten", deeds.hearten, "Shift+H", "rally", _HEARTEN),
            deed(ids.CHALLENGE, "Challenge", deeds.challenge, "Shift+D", "interlude", _CHALLENGE),
            deed(ids.STUNT, "Stunt", deeds.stunt, "Shift+S", "dice", _STUNT),
            on_hero(ids.JOIN, "Join or leave a unit", deeds.join_or_leave, "J", "move", "It costs nothing"),
            on_hero("hero.heal", "Heal the hero…", _heal),
            on_hero(ids.EDIT_HERO, "Edit the hero…", hero_form.edit_hero),
            on_hero(
                "hero.place", "Place the hero freely", lambda m, h: m.canvas.take_up(place_hero(m, h.id))
            ),
            on_hero(
                "hero.remove", "Remove the hero", lambda m, hero: m.game.order("remove", units=[hero.id])
            ),
        ]

    def _power_command(self, place: int) -> Command:
        return Command(
            "Unit/turn",
            ids.POWERS[place],
            f"Use power {place + 1}",
            partial(self._use_power, place),
            keys="" if place else "Shift+A",
            icon="flame",
            why_not=partial(self._no_power, place),
            overrulable=True,
            caption=partial(self._power_caption, place),
            explain=partial(self._explain_power, place),
        )

    def _battle_commands(self) -> list[Command]:
        gm_map = self._map

        def command(id_: str, label: str, open_form: Callable[[GridMap], object], **more: Any) -> Command:
            return Command("Battle/pieces", id_, label, partial(open_form, gm_map), **more)

        return [
            command(ids.ADD_HERO, "Add a hero…", hero_form.add_hero, icon="hero"),
            command(ADD_PARTY, "Add my party…", hero_form.add_party, icon="hero"),
            command("ruling.blast", "A blast…", spell_forms.blast, keys="Shift+B", tip=_BLAST),
            command(
                "ruling.wound",
                "A wound…",
                spell_forms.wound,
                keys="Shift+W",
                tip="Damage in hit points, to the selected units or hero",
                why_not=lambda: None if gm_map.hero else gm_map.no_selection(),
            ),
            command(ids.WRITE_SPELL, "Spells and powers…", lambda m: SpellEditor(m).show(), tip=_WRITE),
        ]

    def _make(self, piece: str) -> None:
        before = set(self.view.heroes)
        self._game.order("make-hero", piece=piece)
        for key in self.view.heroes.keys() - before:
            self._map.select_hero(key)

    def _next(self) -> None:
        """Select the next hero: those of this turn if it has any, then any captives, then their unit."""
        view, chosen = self.view, self._map.hero
        keys = list(view.turn.heroes or view.heroes)
        # Captives and the dead are not on the map, so this is the way to their cards.
        keys += [key for key, shown in view.heroes.items() if shown.hero.lost and key not in keys]
        if view.turn.heroes and view.active:
            keys.append(view.active.unit.id)
        self._map.show_unit(keys[(keys.index(chosen) + 1) % len(keys) if chosen in keys else 0])

    def _other_spell(self, gm_map: GridMap, hero: Hero) -> None:
        spell_forms.quick_spell(
            gm_map, hero, lambda spell: deeds.cast(gm_map, self.view.heroes[hero.id].hero, spell)
        )

    def _list_spells(self, gm_map: GridMap, hero: Hero) -> None:
        menu = QMenu(gm_map.canvas)
        menu.setToolTipsVisible(True)
        menu.aboutToHide.connect(menu.deleteLater)
        for spell in self.view.heroes[hero.id].spells:
            level = ordinal(spell.level) if spell.level else ""
            slot = "no slot left" if free_slot(hero, spell) is None else level
            menu.addAction(
                f"{menu_text(spell.name)}\t{slot}", partial(deeds.cast, gm_map, hero, spell)
            ).setToolTip(tip(plain_words(spell)))
        menu.addSeparator()
        menu.addAction("Another spell…", partial(self._other_spell, gm_map, hero))
        menu.popup(QCursor.pos())

    def _power(self, place: int) -> Power | None:
        powers = self.view.active.powers if self.view.active else ()
        return powers[place] if place < len(powers) else None

    def _power_caption(self, place: int) -> str:
        return power.spell.name if (power := self._power(place)) else ""

    def _explain_power(self, place: int) -> str:
        return plain_words(power.spell) if (power := self._power(place)) else ""

    def _no_power(self, place: int) -> str | None:
        planner, power = self._map.marks.planner, self._power(place)
        if not power or not planner.active:
            return "The active unit has no such power"
        waiting = power.waiting and f"{power.spell.name}: {power.waiting}"
        return self._game.busy() or waiting or no_action(planner.table, planner.active)

    def _use_power(self, place: int) -> None:
        if (power := self._power(place)) and self.view.active and not self._game.busy():
            deeds.use_power(self._map, self.view.active.unit, power.spell)
        else:
            self._game.complain(self._no_power(place) or "")

    def acting(self) -> HeroView | None:
        """Return the hero whose deeds the bar shows."""
        chosen = self._map.hero if self._map.hero in self.view.turn.heroes else None
        return self.view.heroes.get(chosen or "") or self.view.active_hero

    def captions(self) -> dict[str, str]:
        """Return the captions, by command, of the buttons that the bar should show now."""
        view = self.view
        if not (shown := self.acting()):
            ready = [each.hero.name for key in view.turn.heroes if not (each := view.heroes[key]).idle]
            powers = {id_: self._power_caption(n)[:30] for n, id_ in enumerate(ids.POWERS) if self._power(n)}
            return powers | ({ids.NEXT_HERO: ready[0][:20] if len(ready) == 1 else "Heroes"} if ready else {})
        others = view.active is not None or len(view.turn.heroes) > 1
        back = view.active and shown.hero.id == view.turn.heroes[-1]
        return (
            ({ids.CAST: "Cast"} if shown.spells or any(shown.hero.full_slots) else {})
            | _DEEDS
            | {ids.JOIN: "Leave" if shown.hero.unit else "Join"}
            | ({ids.NEXT_HERO: "The unit" if back else "Next hero"} if others else {})
        )


def _heal(gm_map: GridMap, hero: Hero) -> None:
    form = Form(gm_map.canvas, "Healing", f"For {hero.name}. Any healing brings them back to their feet.")
    form.text("amount", "Hit points", hint="12, or 2d4+2")
    form.offer("Apply", lambda values: gm_map.game.submit("heal", units=[hero.id], **values))
