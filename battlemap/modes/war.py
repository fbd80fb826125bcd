"""A war: places, armies and days, which join battles of the other modes up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from battlemap.modes.mode import Mode

if TYPE_CHECKING:
    from collections.abc import Collection

    from battlemap.controller.controller import Controller
    from battlemap.drawing.war.scene import WarScene
    from battlemap.narration.war.presenter import WarPresenter
    from battlemap.rules.armies.wish import Wish
    from battlemap.rules.war.state import War
    from battlemap.rules.war.system import WarRules
    from battlemap.ui.war.controls import WarControls
    from battlemap.ui.war.workshop import WarWorkshop


class WarMode(Mode):
    name = "war"
    title = "A war · battles that join up"
    new_label = "New war"
    is_battle = False

    def blank_scenario(self, name: str) -> dict[str, object]:
        return super().blank_scenario(name) | {"sides": [{"id": "blue"}, {"id": "red"}]}

    def after(self, battle: Controller, name: str, sides: Collection[str], wish: Wish | None = None) -> War:
        from battlemap.rules.war.from_a_battle import war_after
        from battlemap.tactics.review import played_so_far

        return war_after(played_so_far(battle, with_deeds=True), name, sides, battle.library)

    def battle_at(self, outer: Controller, place: str) -> Controller:
        from battlemap.tactics.war.opening import last_battle_at, open_battle

        return open_battle(outer, last_battle_at(outer.state, place))

    def rules(self) -> WarRules:
        from battlemap.files.library import library
        from battlemap.rules.war.system import WarRules
        from battlemap.tactics.war.settling import staff_with

        return WarRules(staff_with(library))

    def presenter(self) -> WarPresenter:
        from battlemap.narration.war.presenter import WarPresenter

        return WarPresenter()

    def scene(self) -> type[WarScene]:
        from battlemap.drawing.war.scene import WarScene

        return WarScene

    def controls(self) -> type[WarControls]:
        from battlemap.ui.war.controls import WarControls

        return WarControls

    def workshop(self) -> type[WarWorkshop]:
        from battlemap.ui.war.workshop import WarWorkshop

        return WarWorkshop
