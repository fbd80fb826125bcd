"""The form that marches the survivors on to a new battle."""

from collections.abc import Callable

from battlemap.files.opening import next_battle
from battlemap.files.saved.battle_file import BattleFile
from battlemap.installed_modes import working_modes
from battlemap.rules.core.names import numbered
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values


def ask_for_next_battle(gm_map: GmMap, advice: str, begin: Callable[[BattleFile], object]) -> None:
    """Ask who marches on, and call `begin` with the new battle."""
    controller = gm_map.game.controller
    battle = controller.state
    intro = f"The survivors march on to a new map, with what they have earned. This battle is kept. {advice}"
    form = Form(gm_map.canvas, "Next battle", intro.strip())
    form.text("name", "Name", numbered(battle.name, {battle.name}))
    form.checks("sides", "Survivors of", gm_map.side_names, battle.sides)
    war = next((mode for mode in working_modes() if not mode.is_battle), None)
    form.choice(
        "next",
        "And then",
        {False: "One more battle"} | ({True: "A war, with places and days"} if war else {}),
    )

    def submit(values: Values) -> None:
        mode = war.name if war and values["next"] else controller.system.mode
        begin(next_battle(controller, mode, values["name"], values["sides"]))

    form.offer("Prepare it", submit)
