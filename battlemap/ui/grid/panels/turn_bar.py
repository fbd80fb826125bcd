"""The bar under the map in a grid battle: the active unit, and the buttons that are worth their room."""

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.grid.looks import look_of
from battlemap.rules.core.names import counted
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.play.hero_turns import deeds_left
from battlemap.rules.grid.views.gm import GridView
from battlemap.ui.command_ids import GO_ON, PLAY_UNIT
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.commands.unit_actions import action_captions, chosen_abilities
from battlemap.ui.grid.duel.desk import DuelDesk
from battlemap.ui.grid.duel.foe_card import foe_look
from battlemap.ui.grid.heroes.commands import acting_hero, hero_captions
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.play.action_bar import READY, ActionBar

BUTTONS = (
    *(ids.CAST, ids.FIGHT, ids.HEARTEN, ids.CHALLENGE, ids.STUNT, ids.NEXT_HERO, ids.JOIN, *ids.POWERS),
    ids.FIRE,
    ids.ATTACK,
    *ids.ABILITIES,
    ids.MAN,
    ids.PINPOINT,
    *(ids.FOE_ATTACKS, ids.NEXT_ROUND, ids.BREAK_OFF, ids.END_INTERLUDE),
    ids.HIDE,
    ids.TURN_RIGHT,
    ids.GUARD,
    ids.ABANDON,
    ids.DISENGAGE,
    PLAY_UNIT,
)


class TurnBar(ActionBar):
    def __init__(self, gm_map: GridMap, duel: DuelDesk) -> None:
        super().__init__()
        self._map, self._duel = gm_map, duel

    def _captions(self, view: GridView) -> dict[str, str]:
        planner, shown = self._map.planner, view.active
        if view.duel:
            return self._duel.captions()
        if view.interlude:
            if view.interlude.round >= INTERLUDE_ROUNDS:
                return {GO_ON: "Enter the outcome"}
            return {ids.END_INTERLUDE: "Enter the outcome", GO_ON: "Next round"}
        if planner.battle.verdict:
            return {GO_ON: "Play on"}
        if acting_hero(self._map):
            return hero_captions(self._map) | {GO_ON: "End turn"}
        if not shown or not shown.unit.on_field:
            return {GO_ON: "End turn" if view.turn.round else "Start"}
        shoots = UnitType.SKIRMISHER in shown.unit.card.types and not shown.opponents
        melee = "Charge" if planner.charges and not planner.targets else "Attack"
        captions = {
            ids.ATTACK: "Shoot" if shoots else melee,
            ids.TURN_RIGHT: f"Turn {feet(figures.turning_cost(planner.table, shown.unit))}",
            ids.GUARD: "Guard",
            ids.DISENGAGE: "Disengage",
            GO_ON: "Flee" if self._map.marks.proposal else "End turn",
        }
        if not shown.has_flanks:
            del captions[ids.TURN_RIGHT]
        if not view.over:
            captions[PLAY_UNIT] = "Auto-play"
        extra = action_captions(self._map) | hero_captions(self._map)
        if extra and not shown.opponents:
            # They make room, and are still in the menu.
            del captions[ids.DISENGAGE]
            if ids.FIRE in extra and not planner.targets and not planner.charges:
                del captions[ids.ATTACK]
        return captions | extra

    def refresh(self) -> None:
        view = self._map.view
        planner, shown = self._map.planner, view.active
        self.offer(self._captions(view))
        for id_, each in chosen_abilities(self._map).items():
            self.buttons[id_].tone = "primary" if each.ability in planner.armed else ""
        if view.interlude:
            count = view.interlude.round
            status = f"Round {count} of {INTERLUDE_ROUNDS}"
            look, title = (
                (foe_look(view, view.duel), view.duel.name)
                if view.duel
                else (None, "Interlude: ordinary combat")
            )
            self.tell(look, title, status, count / INTERLUDE_ROUNDS)
        elif (up := acting_hero(self._map)) and not planner.battle.verdict:
            left = feet_left(planner.table, up.hero) if up.hero.fighting else 0
            deed = "no deed" if up.idle else counted(deeds_left(planner.table, up.hero), "deed")
            self.tell(hero_chip(up), up.hero.name, f"{feet(left)} · {deed}", left / (10 * up.hero.speed or 1))
        elif not shown or planner.battle.verdict or (view.over and not shown.unit.on_field):
            title, status = ("The battle is over", "") if view.turn.round else READY
            self.tell(None, title, status)
        elif shown.unit.on_field:
            share = view.movement_left / (shown.speed or 1)
            self.tell(look_of(shown), shown.unit.short_name, _status(view, shown.unit), share)
        else:
            self.tell(look_of(shown), shown.unit.short_name, shown.unit.status.label)


def _status(view: GridView, unit: Unit) -> str:
    """Say what is left of the active unit's turn."""
    halted = view.turn.halted or unit.guarding
    if halted and view.turn.acted:
        return "Guarding" if unit.guarding else "Action taken"
    action = "routing" if unit.routing else "no action" if view.turn.acted else "1 action"
    return f"{'No move' if halted else feet(view.movement_left)} · {action}"
