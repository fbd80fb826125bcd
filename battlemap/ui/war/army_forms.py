"""The forms for armies and their members."""

from battlemap.rules.armies.force import Member
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.lines.understood import ArmyReader
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted, fresh_id, names_of
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.war import orders
from battlemap.rules.war.marching import bound_for
from battlemap.rules.war.state import Army
from battlemap.ui.bestiary.army_field import add_army_field
from battlemap.ui.bestiary.creature_field import add_creature
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.widgets.forms import Form, Values

_PACES = {None: "By its troops", 0.5: "Half", 1.0: "On foot", 2.0: "Double"}
_LINE = "600 spearmen, 200 archers, ram"
# More than this would not fit on a laptop's screen.
_MOST_LISTED, _A_COLUMN = 60, 15


def new_army(war_map: WarMap, side: str, at: str = "", troops: str = "") -> None:
    form = Form(war_map.canvas, "A new army")
    add_army_field(form, "troops", "Troops", ArmyReader(war_map.game.controller.library), troops, _LINE)
    form.text("name", "Name", hint="The Ford Watch")
    form.choice("side", "Side", war_map.side_names, side)
    form.choice("at", "At", names_of(war_map.war.places), at)
    form.check("secret", "Only its own side knows of it", caption="Secret")

    def submit(values: Values) -> None:
        war = war_map.war
        name = (
            values["name"]
            or read_line(values["troops"], war_map.game.controller.library).name
            or f"Army of {war.places[values['at']].name}"[:100]
        )
        war_map.game.submit(
            "add-army", army=values | {"id": fresh_id(name, [*war.armies, *war.places]), "name": name}
        )

    form.offer("Raise it", submit)


def edit_army(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, army.name)
    form.text("name", "Name", army.name)
    form.choice("side", "Side", war_map.side_names, army.side)
    form.choice(
        "at", "At", ({} if army.at else {None: "On the road"}) | names_of(war_map.war.places), army.at
    )
    form.choice("pace", "Pace", _PACES, army.own_pace)
    form.check("secret", "Only its own side knows of it", army.secret, "Secret")
    form.check("surprise", "Not even its own side's players do", army.surprise)
    form.offer("Apply", lambda _: war_map.game.submit("edit", army=army.id, **form.changes()))


def march(war_map: WarMap, army: Army) -> None:
    ways = {key: bound_for(war_map.war, army, key) for key in war_map.war.places}
    goals = sorted((way[1], key) for key, way in ways.items() if way)
    form = Form(war_map.canvas, f"March {army.name}", "You can also drag it to a place.")
    names = names_of(war_map.war.places)
    options = {key: f"{names[key]}, {counted(n, 'day') if n else 'where it is'}" for n, key in goals}
    form.choice("to", "To", options, army.way[-1] if army.way else None)
    form.offer("March", lambda values: war_map.game.submit("march", army=army.id, **values))


def raise_more(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, f"Add to {army.name}", "The players' characters are in Battle › The party.")
    add_army_field(form, "troops", "New units", ArmyReader(war_map.game.controller.library), hint=_LINE)
    form.text("hero", "A new champion", hint="Their name")
    classes = war_map.game.controller.library("classes")
    form.choice("class", "Class", {key: each["name"] for key, each in classes.items()})
    form.number("level", "Level", 5, 1, 20)

    def submit(values: Values) -> None:
        hero = {"name": values["hero"], "class": values["class"], "level": values["level"]}
        heroes = [hero] if values["hero"] else []
        war_map.game.submit("raise", army=army.id, troops=values["troops"], heroes=heroes)

    form.offer("Add", submit)


def split(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, f"Split {army.name}", "Tick what is to leave.")
    form.choice("to", "To", {None: "A new army"} | {each.id: each.name for each in war_map.beside(army)})
    form.text("name", "Its name", hint=army.name)
    form.enable("name", "to", [None])
    form.checks(
        "members", "", {each.id: each.name for each in army.members[:_MOST_LISTED]}, (), per_column=_A_COLUMN
    )

    def submit(values: Values) -> None:
        if not (members := values["members"]):
            raise BadInput("tick a unit, a machine or a hero")
        if values["to"]:
            war_map.game.submit("transfer", army=values["to"], members=members)
        else:
            war_map.game.submit("split", army=army.id, members=members, name=values["name"] or None)

    form.offer("Split", submit)


def merge(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, f"{army.name} takes in…")
    near = {each.id: each.name for each in war_map.beside(army)[:_MOST_LISTED]}
    form.checks("armies", "", near, near)
    form.offer("Merge", lambda values: war_map.game.submit("merge", armies=[army.id, *values["armies"]]))


def _unit_fields(form: Form, war_map: WarMap, army: Army, troop: Troop) -> None:
    war = war_map.war
    types = {key: each["name"] for key, each in war_map.game.controller.library("unit_types").items()}
    types |= names_of(war.book.unit_types)
    form.derive(orders.EditUnit, troop)
    form.add("name")
    form.field("commander", value=troop.commander and troop.commander.name)
    add_creature(form, war_map.game.controller.library, troop.commander.creature if troop.commander else None)
    if troop.commander and troop.commander.wounds:
        form.field("wounds", "Wounds from duels", value=troop.commander.wounds)
    form.choice("type", "In a location battle", types, troop.locations.type)
    form.choice(
        "spirit", "Morale", {1: "A level up", 0: "As usual", -1: "A level down"}, war.spirit_of(troop.id)
    )
    form.column()
    form.field("recruits", "Add recruits")
    form.field("recovering", value=troop.count("recovering"))
    form.field("dead", value=troop.count("dead"))
    near = [other for each in (army, *war_map.beside(army)) for other in each.units if other is not troop]
    if alike := {each.id: each.name for each in near if each.kinds == troop.kinds}:
        form.choice("merge-units", "Take in", {None: "Nobody"} | alike)
    if near:
        form.choice(
            "swap-commanders", "Swap commanders with", {None: "Nobody"} | {e.id: e.name for e in near}
        )


def _hero_fields(form: Form, war_map: WarMap, hero: Character) -> None:
    form.derive(orders.EditHero, hero)
    if not hero.player or hero.role is Role.MARKER:
        form.add("name", "level")
    if not hero.player:
        add_creature(form, war_map.game.controller.library, hero.creature)
    form.choice(
        "status", "Is", {fate: fate.label for fate in (Fate.WELL, Fate.CAPTURED, Fate.DEAD)}, hero.fate
    )
    form.lines("harm", "Harm, a line each", [cost.text for cost in hero.harm], "Such as a broken arm")
    if hero.secret or hero.role is Role.MARKER:
        form.check("secret", "The players are not shown them", hero.secret, "Secret")


def member(war_map: WarMap, army: Army, one: Member) -> None:
    """Open the form that changes a troop, a machine or a hero of a roster."""
    record = war_map.war.record_of(one.id)
    told = "" if isinstance(one, Machine) else ". ".join((record.text, *record.deeds[-5:])) + "."
    form = Form(war_map.canvas, one.name, told)
    if isinstance(one, Troop):
        _unit_fields(form, war_map, army, one)
        if one.count("captive"):
            form.check("free", "They come back", caption="Free the captives")
    elif isinstance(one, Character):
        _hero_fields(form, war_map, one)
    form.check("disband", "It leaves the war", caption="Disband")

    def submit(_: Values) -> None:
        changes = form.changes()
        given: list[Json] = [
            {"do": do, "members": [one.id, other]}
            for do in ("swap-commanders", "merge-units")
            if (other := changes.pop(do, None))
        ]
        given += [{"do": do, "members": [one.id]} for do in ("free", "disband") if changes.pop(do, None)]
        if changes:
            given.insert(
                0, {"do": "edit-unit" if isinstance(one, Troop) else "edit-hero", "member": one.id, **changes}
            )
        if given:
            war_map.game.submit_all(given)

    form.offer("Apply", submit)
