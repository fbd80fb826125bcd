"""Forms about machines and walls."""

from battlemap.drawing.grid.looks import machine_look, square_at
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.machine import Build
from battlemap.rules.grid.orders import AddMachine, Damage, EditMachine
from battlemap.rules.grid.scenario.machine_specs import MachineEntry
from battlemap.rules.grid.views.gm import MachineView
from battlemap.ui.grid.forms.ability_lists import add_abilities
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing import PlacingProp
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.field_specs import labels
from battlemap.ui.widgets.forms import Form, Values


def add(gm_map: GridMap) -> None:
    game, battle = gm_map.game, gm_map.battle
    ready_made = {key: entry["name"] for key, entry in game.controller.library("machines").items()}
    intro = "Then click where it stands. Its figures can be edited on its card."
    form = Form(gm_map.canvas, "A machine or a wall", intro)
    form.derive(MachineEntry)
    form.field("template", "What", options=ready_made)
    form.field("side", options=gm_map.side_names | {None: "Nobody's"})
    form.add("facing")
    form.field("sections", "Sections, for a wall")

    def submit(values: Values) -> None:
        taken = [*battle.piece_ids(), *(key.rpartition("-")[0] for key in battle.machines)]
        keys = values | {"id": fresh_id(values["template"], taken), "at": (0, 0)}
        order = game.controller.read({"do": "add-machine", "machine": keys})
        assert isinstance(order, AddMachine)
        first = order.machine.machines(values["side"] or "", AbilityGiver(battle.book))[0]
        look = machine_look(MachineView(first, battle.sides.get(first.side), 0, ()))

        def put(at: Square, facing: Facing) -> None:
            game.order("add-machine", machine=keys | {"at": at, "facing": facing})

        game.require_free()
        gm_map.canvas.start_tool(
            PlacingProp(gm_map, look, square_at(gm_map.canvas.centre), put, sections=values["sections"])
        )

    form.offer("Place it", submit)


def edit(gm_map: GridMap, shown: MachineView) -> None:
    machine, intro = shown.machine, "Changes are logged and can be undone. They set off no checks."
    form = OrderForm(gm_map, EditMachine, f"Edit {machine.name}", intro, of=machine)
    form.add("name")
    form.field("side", options=gm_map.side_names, blank="" if machine.side else "Nobody's")
    walls = (Build.STONE, Build.PALISADE)
    form.field("look", options=labels(look for look in Build if (look in walls) == machine.wall))
    form.add("facing")
    form.field("current_hp", value=machine.hp)
    form.field("hp", value=machine.full_hp)
    form.add("ac", "notes")
    form.column()
    form.add(*(("height", "gate") if machine.wall else ("speed", "space", "large")), "flammable")
    form.field("range", blank="it cannot attack")
    form.add("bonus", "damage", "casualties")
    form.column()
    add_abilities(form, gm_map.game, Holder.MACHINE, machine.abilities)
    form.give_changes(machine=machine.id)


def damage(gm_map: GridMap, shown: MachineView) -> None:
    form = OrderForm(
        gm_map, Damage, "Damage", f"To {shown.machine.name}. If a wall falls, those on it fall too."
    )
    form.add("amount", "why")
    form.give(machines=[shown.machine.id])
