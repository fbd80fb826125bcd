"""Forms about units: edits, abilities and reinforcements."""

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fresh_id, names_of
from battlemap.rules.core.system import Json
from battlemap.rules.grid import orders
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.ui.grid.forms.ability_lists import add_abilities
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.commanding import PickingGoal
from battlemap.ui.grid.tools.placing import bring_on
from battlemap.ui.play.order_form import EditForm, OrderForm
from battlemap.ui.play.stance_form import ask_for_stance
from battlemap.ui.widgets.forms import Form, Values


def edit(gm_map: GridMap) -> None:
    view = gm_map.view
    shown, selection = gm_map.selected, gm_map.game.selection
    unit = shown.unit
    form = EditForm(gm_map, "Edit {}", "Changes are logged and can be undone. They set off no checks.")
    form.derive(orders.Edit, unit.card, unit, shown, view.turn)
    if len(selection) == 1:
        form.add("name", "short_name")
    form.field("side", options=gm_map.side_names)
    form.field("icon", blank="By its type")
    form.add("types", "notes")
    form.column()
    form.field("current_br", value=unit.br)
    form.add("br", "modifier", "dr", "speed", "range", "initiative")
    form.field("stealth", value=shown.stealth)
    form.add("perception", "passive_perception")
    form.field("siege_damage", value=shown.siege_damage)
    form.column()
    form.add("morale", "status", "facing", "flying", "last_line", "guarding", "hidden")
    form.field("ambushing", value=unit.ambush > 0)
    form.add("alert", "ladders", "large")
    if unit.spent or unit.cast:
        form.field("rested", value=False)
    form.field("arrives", "A reserve, in round", blank="at my word")
    if selection == (view.turn.active,):
        form.add("acted")
        form.field("movement_left", value=int(view.movement_left))
    form.give_changes()


def abilities(gm_map: GridMap) -> None:
    game, unit = gm_map.game, gm_map.selected.unit
    form = EditForm(gm_map, "Abilities of {}", "Hover on one to read it. Battle › Abilities writes new ones.")
    add_abilities(form, game, Holder.UNIT, unit.abilities)
    form.column()
    form.derive(orders.Edit, unit.card)
    form.field("known_enemies", hint="Orc, Goblin")
    form.field("bound_to", options={"": "Nobody"} | names_of(gm_map.battle.units))
    form.give_changes(abilities=lambda each: [held.id for held in each.abilities])


def move_commander(gm_map: GridMap) -> None:
    view = gm_map.view
    unit = gm_map.selected.unit
    others = [each.unit for each in view.units.values() if each.unit.on_field and each.unit is not unit]
    others.sort(key=lambda each: each.side != unit.side)
    intro = "A commander that the other unit has goes the other way."
    form = OrderForm(gm_map, orders.MoveCommander, f"Move the commander of {unit.name}", intro)
    form.field("to", options={each.id: each.name for each in others} or {"": "Nobody"})
    form.give("Move", unit=unit.id)


def reinforce(gm_map: GridMap) -> None:
    bestiary = [creature["name"] for creature in gm_map.game.controller.library("creatures").values()]
    intro = "Name a creature from the bestiary, or give a Battle Rating alone. Then click where they arrive."
    form = Form(gm_map.canvas, "Reinforcements", intro)
    form.text("creature", "Creature", hint="such as Orc", known=bestiary)
    form.number("count", "How many", 50, 1, 400)
    form.text("mount", "Each riding", hint="such as Warhorse", known=bestiary)
    form.derive(UnitEntry)
    form.field("br", "Battle Rating", blank="from the creatures")
    form.add("name")
    form.field("side", options=gm_map.side_names)
    form.field("facing", value=None, blank="The enemy")
    form.field("types", value=[UnitType.INFANTRY])

    def submit(values: Values) -> None:
        count, creature, mount = values.pop("count"), values.pop("creature"), values.pop("mount")
        if not creature and not values["br"]:
            raise BadInput("name a creature, or give a Battle Rating")
        name = values["name"] or creature.title() or "Reinforcements"
        groups = [{"name": creature, "count": count}, {"name": mount, "count": count, "mount": True}]
        keys = {key: value for key, value in values.items() if value is not None}
        keys |= {"id": fresh_id(name, gm_map.battle.piece_ids()), "name": name, "at": (0, 0)}
        keys["creatures"] = [each for each in groups if each["name"]]
        order = gm_map.game.controller.read({"do": "reinforce", "unit": keys})
        assert isinstance(order, orders.Reinforce)
        gm_map.game.require_free()
        bring_on(gm_map, order.unit)

    form.offer("Place them", submit)


def stance(gm_map: GridMap) -> None:
    battle, unit = gm_map.battle, gm_map.selected.unit
    pieces: list[Piece] = [*battle.units.values(), *battle.machines.values()]
    own = battle.armies[unit.side]
    targets = {
        each.id: each.name for each in pieces if each.on_field and battle.armies.get(each.side or "") != own
    }

    def give(units: list[str], chosen: Json | None) -> None:
        gm_map.game.require_free()
        if chosen and chosen["kind"] == "go-to":
            gm_map.canvas.start_tool(PickingGoal(gm_map, units, (unit.stance and unit.stance.at) or unit.at))
        else:
            gm_map.game.submit("stance", units=units, stance=chosen)

    ask_for_stance(gm_map, targets, None, give)
