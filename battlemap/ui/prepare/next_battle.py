"""The form that marches the survivors on to a new battle."""

from collections.abc import Callable

from battlemap.controller.systems import rule_system
from battlemap.installed_modes import working_modes
from battlemap.rules.core.names import numbered
from battlemap.rules.core.system import Json
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values


def ask_for_next_battle(gm_map: GmMap, advice: str, begin: Callable[[Json], object]) -> None:
    """Ask who marches on, and call `begin` with the scenario of the new battle."""
    controller = gm_map.game.controller
    battle, system = controller.state, controller.system
    intro = f"The survivors march on to a new map, with what they have earned. This battle is kept. {advice}"
    form = Form(gm_map.canvas, "Next battle", intro.strip())
    form.text("name", "Name", numbered(battle.name, {battle.name}))
    for place, side in enumerate(battle.sides.values()):
        form.check(f"sides/{side.id}", side.name, True, "" if place else "Survivors of")
    war = next((mode for mode in working_modes() if not mode.is_battle), None)
    form.choice(
        "next",
        "And then",
        {False: "One more battle"} | ({True: "A war, with places and days"} if war else {}),
    )

    def submit(values: Values) -> None:
        name, sides = values["name"], form.ticked("sides")
        if war and values["next"]:
            scenario = war.after(system, controller.state, name, sides, controller.library)
        else:
            scenario = system.sequel(controller.state, name, sides)
        rule_system(scenario["mode"]).set_up(scenario, controller.library)
        begin(scenario)

    form.offer("Prepare it", submit)
