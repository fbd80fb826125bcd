"""Forms about units and locations."""

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Advancement, Status, Test, Unit
from battlemap.rules.locations.spotlight.wording import range_text
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.battle_forms import ruling
from battlemap.ui.play.edit_form import edit_form, with_changes
from battlemap.ui.play.stance_form import ask_for_stance
from battlemap.ui.widgets.basics import tip
from battlemap.ui.widgets.forms import Form, Values

_ONCE = (Advancement.PATHFINDERS, Advancement.LUCKY_MASCOT)


def places(gm_map: LocationMap) -> dict[str, str]:
    return {key: each.name for key, each in gm_map.view.battle.region.locations.items()}


def _add_kind(form: Form, gm_map: LocationMap, side: str | None, kind: str) -> None:
    form.choice("side", "Side", {each.id: each.name for each in gm_map.view.sides.values()}, side)
    form.choice(
        "type", "Type", {key: each.name for key, each in gm_map.view.battle.book.unit_types.items()}, kind
    )


def destroy(gm_map: LocationMap) -> None:
    def fields(form: Form) -> None:
        form.text("why", "Cause", hint="for the log, such as Fireball")
        form.check("save", "Its Armour may save it", True)

    ruling(gm_map, "Destroy", "destroy", fields)


def modifier(gm_map: LocationMap) -> None:
    def fields(form: Form) -> None:
        form.text("name", "Name", hint="such as Blessed")
        form.choice("test", "On its", {test.value: test.label for test in Test})
        form.number("amount", "Add", 0, -10, 10)
        form.choice("edge", "And give", Edge)
        form.number("turns", "For turns", 1, 0, 1000, "until it is lifted")

    ruling(gm_map, "A timed modifier", "modify", fields)


def edit(gm_map: LocationMap) -> None:
    unit = gm_map.view.units[gm_map.game.selection[-1]].unit
    units = [gm_map.view.units[key].unit for key in gm_map.game.selection]
    form = edit_form(gm_map, "Edit {}", "Figures are before advancements. Changes set off no checks.")
    if len(units) == 1:
        form.text("name", "Name", unit.name)
        form.text("short_name", "On the token", unit.token)
    _add_kind(form, gm_map, unit.side, unit.type)
    form.text("player", "Player", unit.player, "who commands it, if not the GM")
    form.number("count", "Head count", unit.count, 0, 1_000_000, "not counted")
    form.text("trait", "Own trait", unit.trait)
    form.prose("notes", "Notes", unit.notes)
    form.column()
    form.choice("status", "Status", Status, unit.status)
    form.text("armour", "Armour", str(unit.armour or "none"))
    form.number("move", "Move", unit.move, 2, 20)
    form.number("morale", "Morale", unit.morale, 2, 20)
    form.text("range", "Range", range_text(unit.range), "routes, any or none")
    form.number("footing", "Footing now", unit.footing, -1, 1)
    form.number("own_footing", "Its own footing", unit.own_footing, -1, 1)
    form.check("boss", "A boss", unit.boss)
    form.column()
    for each in Advancement:
        form.check(f"advancements/{each}", each.label, each in unit.advancements)
        form.fields[f"advancements/{each}"].setToolTip(tip(ADVANCEMENTS[each]))
    for each in _ONCE:
        form.check(f"spent/{each}", f"{each.label} used", each in unit.spent)

    def submit(_: Values) -> None:
        changes = form.changes()
        groups = {key.partition("/")[0] for key in changes if "/" in key}
        plain = {key: value for key, value in changes.items() if "/" not in key}

        def lists(each: Unit) -> Values:
            return {g: with_changes(getattr(each, g), getattr(unit, g), form.ticked(g)) for g in groups}

        gm_map.game.submit_all([{"do": "edit", "unit": each.id, **plain, **lists(each)} for each in units])

    form.offer("Apply", submit)


def place(gm_map: LocationMap) -> None:
    view = gm_map.view
    unit = view.units[gm_map.game.selection[-1]].unit
    form = Form(gm_map.canvas, f"Place {unit.name}", "No cost, and no checks. Or drag it with Shift held.")
    form.choice("to", "Location", places(gm_map), unit.at)
    form.number("place", "In the line-up", 0, 0, 999, "as it comes")
    enemies = {
        key: each.unit.name
        for key, each in view.units.items()
        if each.unit.on_field and each.unit.side != unit.side
    }
    form.choice("engage", "Engaged with", {None: "Nobody new"} | enemies)
    form.offer("Place", lambda _: gm_map.game.submit("place", unit=unit.id, **form.changes()))


def reinforce(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Reinforcements")
    form.text("name", "Name", hint="its type, if left blank")
    _add_kind(form, gm_map, None, "infantry")
    form.choice("at", "Location", places(gm_map), gm_map.pointed)

    def submit(values: Values) -> None:
        name = values["name"] or gm_map.view.battle.book.unit_types[values["type"]].name
        gm_map.game.submit("reinforce", unit=values | {"id": fresh_id(name, gm_map.view.units), "name": name})

    form.offer("Bring them on", submit)


def location(gm_map: LocationMap, key: str | None) -> None:
    if key is None:
        chooser = Form(gm_map.canvas, "Which location?", "Or click its name on the map.")
        chooser.choice("at", "Location", places(gm_map))
        chooser.offer("Next", lambda values: location(gm_map, values["at"]))
        return
    region = gm_map.view.battle.region
    form = Form(gm_map.canvas, region[key].name, "Terrain includes what the battle has done to a place.")
    form.choice("terrain", "Terrain", Terrain, region[key].terrain)
    form.check("cover", "It gives cover: −1 on shots into it", region[key].cover)
    form.text("name", "Name", region[key].name)
    for number, other in enumerate(region.neighbours(key)[:60]):
        if number % 14 == 11:
            form.column()
        form.choice(f"routes/{other}", f"Route to {region[other].name}", Terrain, region.route(key, other))
    form.offer("Apply", lambda _: gm_map.game.submit("location", at=key, **form.nested_changes()))


def points(gm_map: LocationMap) -> None:
    battle, form = gm_map.view.battle, Form(gm_map.canvas, "Points")
    form.number("event_points", "Event Points", battle.event_points, 0, 1000)
    form.number("victory_points", "Victory Points", battle.victory_points, 0, 1000)
    form.offer("Apply", lambda _: gm_map.game.submit("points", **form.changes()))


def stance(gm_map: LocationMap) -> None:
    units = gm_map.view.battle.units
    side = units[gm_map.game.selection[-1]].side
    targets = {key: each.name for key, each in units.items() if each.on_field and each.side != side}

    def give(chosen_units: list[str], chosen: Json | None) -> None:
        gm_map.game.submit_all([{"do": "edit", "unit": key, "stance": chosen} for key in chosen_units])

    ask_for_stance(gm_map, targets, places(gm_map), give)
