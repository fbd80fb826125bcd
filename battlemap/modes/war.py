"""A war: places, armies and days, which join battles of the other modes up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from battlemap.modes.mode import Mode

if TYPE_CHECKING:
    from battlemap.drawing.war.scene import WarScene
    from battlemap.narration.war.presenter import WarPresenter
    from battlemap.rules.core.schema import Library
    from battlemap.rules.core.system import RuleSystem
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

    def after(
        self, system: RuleSystem[Any], battle: Any, name: str, sides: list[str], library: Library
    ) -> dict[str, Any]:
        from battlemap.rules.war.writing import war_after

        return war_after(system, battle, name, sides, library)

    def rules(self) -> WarRules:
        from battlemap.files.library import library
        from battlemap.rules.war.system import WarRules
        from battlemap.rules.war.table import Staff
        from battlemap.tactics.settling import play_out

        return WarRules(Staff(library, play_out))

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
