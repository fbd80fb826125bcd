"""Forms about units: rulings, edits, commanders and reinforcements."""

from collections.abc import Callable

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Holder, Stat
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Morale, Status
from battlemap.rules.grid.model.unit_card import Commander, UnitType
from battlemap.rules.grid.orders import Reinforce
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.rules.grid.views.gm import GridView, UnitView
from battlemap.ui.grid.forms.ability_lists import add_abilities
from battlemap.ui.grid.tools.stance import PickingGoal
from battlemap.ui.play.battle_forms import ruling
from battlemap.ui.play.edit_form import edit_form, with_changes
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.play.stance_form import ask_for_stance
from battlemap.ui.widgets.forms import Form, Values


def _selected(gm_map: GmMap) -> UnitView:
    view: GridView = gm_map.game.view
    return view.units[gm_map.game.selection[-1]]


def _amount(form: Form) -> None:
    form.text("amount", "Battle Rating", hint="3, or 2d6+1; rolled for each unit")
    form.text("why", "Cause", hint="for the log, such as Fireball")


def casualties(gm_map: GmMap) -> None:
    ruling(gm_map, "Casualties", "casualties", _amount)


def heal(gm_map: GmMap) -> None:
    ruling(gm_map, "Healing", "heal", _amount)


def morale_check(gm_map: GmMap) -> None:
    def fields(form: Form) -> None:
        form.choice(
            "failure",
            "On a failure",
            {"drop": "It drops a level", "rout": "It routs (a retreat check)", "nothing": "Nothing follows"},
        )
        form.text("why", "Cause", hint="for the log")

    ruling(gm_map, "Morale check", "morale-check", fields)


def modifier(gm_map: GmMap) -> None:
    def fields(form: Form) -> None:
        form.text("name", "Name", hint="such as Bless")
        form.choice("stat", "It changes", {stat.value: stat.label for stat in Stat})
        form.number("amount", "By", 0, -MOST_SPEED, MOST_SPEED)
        form.choice("edge", "And gives", Edge)
        form.number("rounds", "For rounds", 1, 0, 1000, "until it is lifted")

    ruling(gm_map, "A timed modifier", "modify", fields)


def _add_types(form: Form, types: tuple[UnitType, ...]) -> None:
    for place, kind in enumerate(UnitType):
        form.check(kind.value, kind.label, kind in types, "" if place else "Types")


def _types(values: Values) -> list[UnitType]:
    return [kind for kind in UnitType if values[kind.value]]


def edit(gm_map: GmMap) -> None:
    view: GridView = gm_map.game.view
    shown = _selected(gm_map)
    unit, card = shown.unit, shown.unit.card
    selection = gm_map.game.selection
    form = edit_form(gm_map, "Edit {}", "Changes are logged and can be undone. They set off no checks.")
    if len(selection) == 1:
        form.text("name", "Name", card.name)
        form.text("short_name", "On the token", card.short_name)
    form.choice("side", "Side", {side.id: side.name for side in view.sides.values()}, unit.side)
    form.text("player", "Player", unit.player, "who commands it, if not the GM")
    form.choice("icon", "Icon", {None: "By its type"} | {icon.value: icon.label for icon in Icon}, card.icon)
    _add_types(form, card.types)
    form.prose("notes", "Notes", card.notes)
    form.column()
    form.number("current_br", "Current BR", unit.br, 0, 100_000)
    form.number("br", "Starting BR", card.br, 1, 100_000)
    form.number("modifier", "BR modifier", shown.modifier, -100, 100)
    form.number("dr", "Defense Rating", shown.dr, -100, 100)
    form.number("speed", "Speed", card.speed, 0, MOST_SPEED)
    form.number("range", "Range", card.range, 0, 20_000)
    form.number("initiative", "Initiative, before Cha", card.initiative, -100, 100)
    form.number("stealth", "Stealth", shown.stealth, -100, 100)
    form.number("perception", "Perception", card.perception, -100, 100)
    form.number("passive_perception", "Passive Perception", card.passive_perception, -100, 100)
    form.text("siege_damage", "Siege damage", card.siege_damage)
    form.column()
    form.choice("morale", "Base morale", Morale, unit.morale)
    form.choice("status", "Status", Status, unit.status)
    form.choice("facing", "Facing", Facing, unit.facing)
    form.check("flying", "Flying", card.flying)
    form.check("last_line", "The last line", unit.last_line)
    form.check("guarding", "Guarding", unit.guarding)
    form.check("hidden", "Hidden", unit.hidden)
    form.check("ambushing", "Ambushing", unit.ambush > 0)
    form.check("alert", "Alert for ambush", card.alert)
    form.check("ladders", "It has ladders", card.ladders)
    form.check("large", "A large target", card.large)
    form.number("arrives", "A reserve, in round", unit.arrives or 0, 0, 10_000, "at my word")
    if selection == (view.turn.active,):
        form.check("acted", "Action taken", view.turn.acted)
        form.number("movement_left", "Movement left", int(view.movement_left), 0, MOST_SPEED)

    def submit(values: Values) -> None:
        changes = {key: value for key, value in form.changes().items() if key not in list(UnitType)}
        changes |= {"types": _types(values)} if changes != form.changes() else {}
        gm_map.game.submit_all([{"do": "edit", "unit": key, **changes} for key in selection])

    form.offer("Apply", submit)


def commander(gm_map: GmMap) -> None:
    unit = _selected(gm_map).unit
    leader = unit.commander or Commander()
    form = Form(gm_map.canvas, f"Commander of {unit.name}")
    form.text("name", "Name", leader.name, "a common commander")
    form.number("charisma", "Charisma modifier", leader.charisma, -100, 100)
    form.number("strength", "Strength modifier", leader.strength, -100, 100)
    form.check("stealthy", "Proficient in Stealth", leader.stealthy)
    form.check("pc", "A player character", leader.pc)
    form.column()
    ticked = add_abilities(form, gm_map.game, Holder.COMMANDER, leader.abilities)

    def submit(values: Values) -> None:
        figures = {key: value for key, value in values.items() if "/" not in key}
        gm_map.game.submit("appoint", unit=unit.id, commander=figures | {"abilities": ticked()})

    form.offer("Apply" if unit.commander else "Appoint", submit)


def abilities(gm_map: GmMap) -> None:
    view: GridView = gm_map.game.view
    unit = _selected(gm_map).unit
    selection, shown = gm_map.game.selection, [held.id for held in unit.abilities]
    form = edit_form(
        gm_map, "Abilities of {}", "Hover on one to read it. Battle › Abilities writes new ones."
    )
    ticked = add_abilities(form, gm_map.game, Holder.UNIT, unit.abilities)
    form.column()
    form.text("known_enemies", "Known enemies", ", ".join(unit.card.known_enemies), "Orc, Goblin")
    others = {key: each.unit.name for key, each in view.units.items()}
    form.choice("bound_to", "Its ritual is held by", {"": "Nobody"} | others, unit.card.bound_to)

    def submit(values: Values) -> None:
        changes = {key: value for key, value in form.changes().items() if "/" not in key}
        if "known_enemies" in changes:
            changes["known_enemies"] = list(filter(None, map(str.strip, values["known_enemies"].split(","))))
        units = gm_map.game.controller.state.units
        had = {key: [held.id for held in units[key].abilities] for key in selection if key in units}
        edits = ({"unit": key, "abilities": with_changes(had[key], shown, ticked())} for key in had)
        gm_map.game.submit_all([{"do": "edit", **each, **changes} for each in edits])

    form.offer("Apply", submit)


def move_commander(gm_map: GmMap) -> None:
    view: GridView = gm_map.game.view
    unit = _selected(gm_map).unit
    others = [each.unit for each in view.units.values() if each.unit.on_field and each.unit is not unit]
    form = Form(
        gm_map.canvas,
        f"Move the commander of {unit.name}",
        "A commander that the other unit has goes the other way.",
    )
    form.choice(
        "to",
        "To",
        {each.id: each.name for each in sorted(others, key=lambda each: each.side != unit.side)}
        or {"": "Nobody"},
    )
    form.offer("Move", lambda values: gm_map.game.submit("move-commander", unit=unit.id, **values))


def reinforce(gm_map: GmMap, place: Callable[[UnitEntry], object]) -> None:
    view: GridView = gm_map.game.view
    bestiary = [creature["name"] for creature in gm_map.game.controller.library("creatures").values()]
    form = Form(
        gm_map.canvas,
        "Reinforcements",
        "Name a creature from the bestiary, or give a Battle Rating alone. Then click where they arrive.",
    )
    form.text("creature", "Creature", hint="such as Orc", known=bestiary)
    form.number("count", "How many", 50, 1, 400)
    form.text("mount", "Each riding", hint="such as Warhorse", known=bestiary)
    form.number("br", "Battle Rating", 0, 0, 100_000, "from the creatures")
    form.text("name", "Name")
    form.choice("side", "Side", {side.id: side.name for side in view.sides.values()})
    form.choice("facing", "Facing", {None: "The enemy"} | {each.value: each.label for each in Facing})
    _add_types(form, (UnitType.INFANTRY,))

    def submit(values: Values) -> None:
        if not values["creature"] and not values["br"]:
            raise BadInput("name a creature, or give a Battle Rating")
        name = values["name"] or values["creature"].title() or "Reinforcements"
        groups = [
            {"name": values[key], "count": values["count"], "mount": key == "mount"}
            for key in ("creature", "mount")
            if values[key]
        ]
        keys = {
            "id": fresh_id(name, gm_map.game.view.units),
            "name": name,
            "at": (0, 0),
            "creatures": groups,
            "br": values["br"] or None,
        }
        order = gm_map.game.controller.read(
            {
                "do": "reinforce",
                "unit": keys
                | {"side": values["side"], "types": _types(values)}
                | filled({"facing": values["facing"]}),
            }
        )
        assert isinstance(order, Reinforce)
        place(order.unit)

    form.offer("Place them", submit)


def stance(gm_map: GmMap) -> None:
    battle: GridBattle = gm_map.game.controller.state
    unit = _selected(gm_map).unit
    pieces: list[Piece] = [*battle.units.values(), *battle.machines.values()]
    own = battle.armies[unit.side]
    targets = {
        each.id: each.name for each in pieces if each.on_field and battle.armies.get(each.side or "") != own
    }

    def give(units: list[str], chosen: Json | None) -> None:
        if chosen and chosen["kind"] == "go-to":
            gm_map.canvas.take_up(PickingGoal(gm_map, units, (unit.stance and unit.stance.at) or unit.at))
            gm_map.canvas.setFocus()
        else:
            gm_map.game.submit("stance", units=units, stance=chosen)

    ask_for_stance(gm_map, targets, None, give)
