"""The bar under the map in a grid battle: the active unit, and the buttons that are worth their room."""

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.grid.looks import look_of
from battlemap.rules.core.names import capitalised
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.views.gm import GridView
from battlemap.ui.command_ids import GO_ON, PLAY_UNIT
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.command_ids import (
    ABANDON,
    ABILITIES,
    ATTACK,
    DISENGAGE,
    END_INTERLUDE,
    FIRE,
    GUARD,
    HIDE,
    MAN,
    PINPOINT,
    TURN_RIGHT,
)
from battlemap.ui.grid.commands.unit_actions import UnitActions
from battlemap.ui.grid.heroes.commands import HeroCommands
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.play.action_bar import ActionBar

_BUTTONS = (
    *(ids.CAST, ids.FIGHT, ids.HEARTEN, ids.CHALLENGE, ids.STUNT, ids.NEXT_HERO, ids.JOIN, *ids.POWERS),
    FIRE,
    ATTACK,
    *ABILITIES,
    MAN,
    PINPOINT,
    END_INTERLUDE,
    HIDE,
    TURN_RIGHT,
    GUARD,
    ABANDON,
    DISENGAGE,
    PLAY_UNIT,
)


class TurnBar(ActionBar):
    def __init__(self, gm_map: GridMap, unit_actions: UnitActions, heroes: HeroCommands) -> None:
        super().__init__()
        self._map, self._unit_actions, self._heroes = gm_map, unit_actions, heroes

    def make_buttons(self) -> None:
        self.add_buttons(self._map.actions, dict.fromkeys(_BUTTONS, ""), GO_ON)

    def _captions(self, view: GridView) -> dict[str, str]:
        planner, shown = self._map.marks.planner, view.active
        if view.interlude:
            last = view.interlude.round >= INTERLUDE_ROUNDS
            return (
                {GO_ON: "Enter the outcome"}
                if last
                else {END_INTERLUDE: "Enter the outcome", GO_ON: "Next round"}
            )
        if self._heroes.acting() and not planner.battle.verdict:
            return self._heroes.captions() | {GO_ON: "End turn"}
        if not shown or planner.battle.verdict:
            return {
                GO_ON: "Play on" if planner.battle.verdict else "End turn" if view.turn.round else "Start"
            }
        if not shown.unit.on_field:
            return {GO_ON: "End turn"}
        shoots = UnitType.SKIRMISHER in shown.unit.card.types and not shown.opponents
        captions = {
            ATTACK: "Shoot" if shoots else "Charge" if planner.charges and not planner.targets else "Attack",
            TURN_RIGHT: f"Turn {feet(figures.turning_cost(planner.table, shown.unit))}",
            GUARD: "Guard",
            DISENGAGE: "Disengage",
            GO_ON: "Flee" if self._map.marks.proposal else "End turn",
        }
        if not view.over:
            captions[PLAY_UNIT] = "Auto-play"
        extra = self._unit_actions.captions() | self._heroes.captions()
        if extra and not shown.opponents:
            # They make room, and are still in the menu.
            del captions[DISENGAGE]
            if FIRE in extra and not planner.targets and not planner.charges:
                del captions[ATTACK]
        return captions | extra

    def refresh(self) -> None:
        view: GridView = self._map.game.view
        planner, shown = self._map.marks.planner, view.active
        self.offer(self._captions(view))
        for id_, each in zip(ABILITIES, self._unit_actions.chosen, strict=False):
            self.buttons[id_].tone = "primary" if each.ability in planner.armed else ""
        if view.interlude:
            count = view.interlude.round
            self.tell(
                None,
                "Interlude: ordinary combat",
                f"Round {count} of {INTERLUDE_ROUNDS}",
                count / INTERLUDE_ROUNDS,
            )
            return
        if (up := self._heroes.acting()) and not planner.battle.verdict:
            alone = up is view.active_hero and up.hero.on_field
            status = f"{feet(view.movement_left)} · " * alone + ("no deed" if up.idle else "1 deed")
            self.tell(
                hero_chip(up),
                up.hero.name,
                capitalised(status),
                view.movement_left / (10 * up.hero.speed or 1) if alone else None,
            )
            return
        if not shown or planner.battle.verdict or (view.over and not shown.unit.on_field):
            self.tell(
                None,
                "The battle is over" if view.turn.round else "Ready to begin",
                "" if view.turn.round else "Ctrl+D sets who rolls",
            )
            return
        unit = shown.unit
        moves = "No move" if view.turn.halted or unit.guarding else feet(view.movement_left)
        status = f"{moves} · {'routing' if unit.routing else 'no action' if view.turn.acted else '1 action'}"
        if view.turn.acted and moves == "No move":
            status = "Guarding" if unit.guarding else "Action taken"
        self.tell(
            look_of(shown),
            unit.short_name,
            status if unit.on_field else unit.status.label,
            view.movement_left / (shown.speed or 1) if unit.on_field else None,
        )
