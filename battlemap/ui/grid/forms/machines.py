"""Forms about machines and walls."""

from battlemap.drawing.grid.looks import machine_look, square_at
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.machine import Build
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.grid.orders import AddMachine
from battlemap.rules.grid.views.gm import MachineView
from battlemap.ui.grid.forms.ability_lists import add_abilities
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing_props import PlacingProp
from battlemap.ui.widgets.forms import Form, Values


def add(gm_map: GridMap) -> None:
    game = gm_map.game
    battle: GridBattle = game.controller.state
    ready_made = {key: entry["name"] for key, entry in game.controller.library("machines").items()}
    form = Form(
        gm_map.canvas,
        "A machine or a wall",
        "Then click where it stands. Its figures can be edited on its card.",
    )
    form.choice("template", "What", ready_made)
    form.choice("side", "Side", {side.id: side.name for side in battle.sides.values()} | {None: "Nobody's"})
    form.choice("facing", "Facing", Facing)
    form.number("sections", "Sections, for a wall", 1, 1, 200)

    def submit(values: Values) -> None:
        taken = [*battle.units, *battle.machines, *(key.rpartition("-")[0] for key in battle.machines)]
        keys = values | {"id": fresh_id(values["template"], taken), "at": (0, 0)}
        order = game.controller.read({"do": "add-machine", "machine": keys})
        assert isinstance(order, AddMachine)
        first = order.machine.machines(values["side"] or "", AbilityGiver(battle.book))[0]
        look = machine_look(MachineView(first, battle.sides.get(first.side), 0, ()))

        def put(at: Square, facing: Facing) -> None:
            game.order("add-machine", machine=keys | {"at": at, "facing": facing})

        gm_map.canvas.take_up(
            PlacingProp(gm_map, look, square_at(gm_map.canvas.centre), put, sections=values["sections"])
        )
        gm_map.canvas.setFocus()

    form.offer("Place it", submit)


def edit(gm_map: GridMap, shown: MachineView) -> None:
    machine = shown.machine
    form = Form(
        gm_map.canvas, f"Edit {machine.name}", "Changes are logged and can be undone. They set off no checks."
    )
    form.text("name", "Name", machine.name)
    sides = {side.id: side.name for side in gm_map.game.view.sides.values()}
    form.choice("side", "Side", sides if machine.side else {None: "Nobody's"} | sides, machine.side)
    walls = (Build.STONE, Build.PALISADE)
    form.choice(
        "look",
        "Drawn as",
        {look.value: look.label for look in Build if (look in walls) == machine.wall},
        machine.look,
    )
    form.choice("facing", "Facing", Facing, machine.facing)
    form.number("current_hp", "Hit points", machine.hp, 0, 100_000)
    form.number("hp", "Full hit points", machine.full_hp, 1, 100_000)
    form.number("ac", "Armor Class", machine.ac, -100, 100)
    form.prose("notes", "Notes", machine.notes)
    form.column()
    if machine.wall:
        form.number("height", "Height", machine.height, 0, 1000)
        form.check("gate", "A gate", machine.gate)
    else:
        form.number("speed", "Speed", machine.speed, 0, MOST_SPEED)
        form.number("space", "Space", machine.space, 0, MOST_SPACE)
        form.check("large", "Large", machine.large)
    form.check("flammable", "Flammable", machine.flammable)
    form.number("range", "Range", machine.range or 0, 0, 20_000, "it cannot attack")
    form.number("bonus", "Attack bonus", machine.bonus, -100, 100)
    form.text("damage", "Damage", machine.damage or "", "to machines and walls")
    form.text("casualties", "Casualties", machine.casualties)
    form.column()
    abilities = add_abilities(form, gm_map.game, Holder.MACHINE, machine.abilities)

    def submit(values: Values) -> None:
        changes = {key: value for key, value in form.changes().items() if "/" not in key}
        gm_map.game.submit("edit-machine", machine=machine.id, abilities=abilities(), **changes)

    form.offer("Apply", submit)


def damage(gm_map: GridMap, shown: MachineView) -> None:
    form = Form(gm_map.canvas, "Damage", f"To {shown.machine.name}. If a wall falls, those on it fall too.")
    form.text("amount", "Hit points", hint="12, or 8d6")
    form.text("why", "Cause", hint="for the log, such as Fireball")
    form.offer("Apply", lambda values: gm_map.game.submit("damage", machines=[shown.machine.id], **values))
