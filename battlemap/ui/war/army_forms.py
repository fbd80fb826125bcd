"""The forms for armies and their members."""

from battlemap.files.library import own
from battlemap.narration.war.wording import days
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.war.marching import bound_for
from battlemap.rules.war.roster import Hero, Unit
from battlemap.rules.war.state import Army
from battlemap.rules.war.table import Member, members_of
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.widgets.forms import Form, Values

_PACES = {None: "By its troops", 0.5: "Half", 1.0: "On foot", 2.0: "Double"}
_LINE = "600 spearmen, 200 archers, ram"
# More than this would not fit on a laptop's screen.
_MOST_LISTED, _A_COLUMN = 60, 15


def _places(war_map: WarMap) -> dict[str, str]:
    return {key: each.name for key, each in war_map.war.places.items()}


def _sides(war_map: WarMap) -> dict[str, str]:
    return {key: each.name for key, each in war_map.war.sides.items()}


def new_army(war_map: WarMap, side: str, at: str = "") -> None:
    form = Form(war_map.canvas, "A new army")
    form.prose("troops", "Troops", hint=_LINE, enter_submits=True)
    form.text("name", "Name", hint="The Ford Watch")
    form.choice("side", "Side", _sides(war_map), side)
    form.choice("at", "At", _places(war_map), at)
    form.check("secret", "Only its own side knows of it", caption="Secret")

    def submit(values: Values) -> None:
        war = war_map.war
        name = values["name"] or f"Army of {war.places[values['at']].name}"[:100]
        war_map.game.submit(
            "add-army", army=values | {"id": fresh_id(name, [*war.armies, *war.places]), "name": name}
        )

    form.offer("Raise it", submit)


def edit_army(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, army.name)
    form.text("name", "Name", army.name)
    form.choice("side", "Side", _sides(war_map), army.side)
    form.choice("at", "At", ({} if army.at else {None: "On the road"}) | _places(war_map), army.at)
    form.choice("pace", "Pace", _PACES, army.own_pace)
    form.check("secret", "Only its own side knows of it", army.secret, "Secret")
    form.offer("Apply", lambda _: war_map.game.submit("edit", army=army.id, **form.changes()))


def march(war_map: WarMap, army: Army) -> None:
    ways = {key: bound_for(war_map.war, army, key) for key in war_map.war.places}
    goals = sorted((way[1], key) for key, way in ways.items() if way)
    form = Form(war_map.canvas, f"March {army.name}", "You can also drag it to a place.")
    names = _places(war_map)
    form.choice(
        "to",
        "To",
        {key: f"{names[key]}, {days(n) if n else 'where it is'}" for n, key in goals},
        army.way[-1:] and army.way[-1],
    )
    form.offer("March", lambda values: war_map.game.submit("march", army=army.id, **values))


def raise_more(war_map: WarMap, army: Army) -> None:
    form, party = Form(war_map.canvas, f"Add to {army.name}"), own("party")
    form.prose("troops", "New units", hint=_LINE, enter_submits=True)
    present = {hero.name for each in war_map.war.armies.values() for hero in each.heroes}
    for number, (key, sheet) in enumerate((k, s) for k, s in party.items() if s["name"] not in present):
        form.check(f"party/{key}", sheet["name"], caption="" if number else "Of your party")
    form.text("hero", "A new hero", hint="Their name")
    classes = war_map.game.controller.library("classes")
    form.choice("class", "Class", {key: each["name"] for key, each in classes.items()})
    form.number("level", "Level", 5, 1, 20)
    form.text("player", "Player")

    def submit(values: Values) -> None:
        new = {"name": values["hero"]} | {key: values[key] for key in ("class", "level", "player")}
        heroes = [dict(party[key]) for key in form.ticked("party")] + [new] * bool(values["hero"])
        war_map.game.submit("raise", army=army.id, troops=values["troops"], heroes=heroes)

    form.offer("Add", submit)


def split(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, f"Split {army.name}", "Tick what is to leave.")
    form.choice("to", "To", {None: "A new army"} | {each.id: each.name for each in war_map.beside(army)})
    form.text("name", "Its name", hint=army.name)
    form.enable("name", "to", [None])
    for number, each in enumerate(members_of(army)[:_MOST_LISTED], start=1):
        form.check(f"members/{each.id}", each.name)
        if not number % _A_COLUMN:
            form.column()

    def submit(values: Values) -> None:
        if not (members := form.ticked("members")):
            raise BadInput("tick a unit, a machine or a hero")
        if values["to"]:
            war_map.game.submit("transfer", army=values["to"], members=members)
        else:
            war_map.game.submit("split", army=army.id, members=members, name=values["name"] or None)

    form.offer("Split", submit)


def merge(war_map: WarMap, army: Army) -> None:
    form = Form(war_map.canvas, f"{army.name} takes in…")
    for each in war_map.beside(army)[:_MOST_LISTED]:
        form.check(f"armies/{each.id}", each.name, True)
    form.offer("Merge", lambda _: war_map.game.submit("merge", armies=[army.id, *form.ticked("armies")]))


def _unit_fields(form: Form, war_map: WarMap, unit: Unit, near: list[Unit]) -> None:
    war = war_map.war
    types = {key: each["name"] for key, each in war_map.game.controller.library("unit_types").items()}
    form.text("name", "Name", unit.name)
    form.text("commander", "Commander", unit.commander)
    form.text("player", "Player", unit.player)
    form.choice(
        "type",
        "In a location battle",
        {unit.locations["type"]: unit.locations["type"]} | types,
        unit.locations["type"],
    )
    lasting = war.day - unit.fought <= war.house_rules.morale_days
    form.choice(
        "spirit", "Morale", {1: "A level up", 0: "As usual", -1: "A level down"}, unit.spirit * lasting
    )
    form.column()
    form.number("recruits", "Add recruits", 0, 0, 400)
    form.number("recovering", "Recovering", unit.count("recovering"), 0, 1_000_000)
    form.number("dead", "Dead", unit.count("dead"), 0, 1_000_000)
    kinds = {each.kind for each in unit.heads}
    if alike := {each.id: each.name for each in near if {h.kind for h in each.heads} == kinds}:
        form.choice("merge-units", "Take in", {None: "Nobody"} | alike)
    if near:
        form.choice(
            "swap-commanders", "Swap commanders with", {None: "Nobody"} | {e.id: e.name for e in near}
        )


def member(war_map: WarMap, army: Army, one: Member) -> None:
    record = (
        ". ".join((one.record.text, *one.record.deeds[-5:])) + "." if isinstance(one, Unit | Hero) else ""
    )
    form = Form(war_map.canvas, one.name, record)
    if isinstance(one, Unit):
        near = [unit for each in (army, *war_map.beside(army)) for unit in each.units if unit is not one]
        _unit_fields(form, war_map, one, near)
    if (isinstance(one, Unit) and one.count("captive")) or (
        isinstance(one, Hero) and one.status is HeroStatus.CAPTURED
    ):
        form.check("free", "They come back", caption="Free the captives")
    form.check("disband", "It leaves the war", caption="Disband")

    def submit(_: Values) -> None:
        changes = form.changes()
        orders = [
            {"do": do, "members": [one.id, other]}
            for do in ("swap-commanders", "merge-units")
            if (other := changes.pop(do, None))
        ]
        orders += [{"do": do, "members": [one.id]} for do in ("free", "disband") if changes.pop(do, None)]
        if orders := [{"do": "edit-unit", "member": one.id, **changes}] * bool(changes) + orders:
            war_map.game.submit_all(orders)

    form.offer("Apply", submit)
