"""Forms about units and locations."""

from typing import TYPE_CHECKING

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import fresh_id
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Advancement, Status, Test
from battlemap.rules.locations.spotlight.wording import range_text
from battlemap.ui.play.battle_forms import ruling
from battlemap.ui.widgets.basics import tip
from battlemap.ui.widgets.forms import Form, Values

if TYPE_CHECKING:
    from battlemap.ui.locations.controls import LocationControls

_ONCE = (Advancement.PATHFINDERS, Advancement.LUCKY_MASCOT)


def places(mode: "LocationControls") -> dict[str, str]:
    return {key: each.name for key, each in mode.view.battle.region.locations.items()}


def _add_kind(form: Form, mode: "LocationControls", side: str | None, kind: str) -> None:
    form.choice("side", "Side", {each.id: each.name for each in mode.view.sides.values()}, side)
    form.choice(
        "type", "Type", {key: each.name for key, each in mode.view.battle.book.unit_types.items()}, kind
    )


def destroy(mode: "LocationControls") -> None:
    def fields(form: Form) -> None:
        form.text("why", "Cause", hint="for the log, such as Fireball")
        form.check("save", "Its Armour may save it", True)

    ruling(mode, "Destroy", "destroy", fields)


def modifier(mode: "LocationControls") -> None:
    def fields(form: Form) -> None:
        form.text("name", "Name", hint="such as Blessed")
        form.choice("test", "On its", {test.value: test.label for test in Test})
        form.number("amount", "Add", 0, -10, 10)
        form.choice("edge", "And give", Edge)
        form.number("turns", "For turns", 1, 0, 1000, "until it is lifted")

    ruling(mode, "A timed modifier", "modify", fields)


def edit(mode: "LocationControls") -> None:
    unit = mode.view.units[mode.game.selection[-1]].unit
    form = Form(
        mode.canvas, f"Edit {unit.name}", "Figures are before advancements. Changes set off no checks."
    )
    form.text("name", "Name", unit.name)
    form.text("short_name", "On the token", unit.token)
    _add_kind(form, mode, unit.side, unit.type)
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
        lists = {
            group: form.ticked(group) for group in {key.partition("/")[0] for key in changes if "/" in key}
        }
        mode.game.submit("edit", unit=unit.id, **{k: v for k, v in changes.items() if "/" not in k}, **lists)

    form.offer("Apply", submit)


def place(mode: "LocationControls") -> None:
    view = mode.view
    unit = view.units[mode.game.selection[-1]].unit
    form = Form(mode.canvas, f"Place {unit.name}", "No cost, and no checks. Or drag it with Shift held.")
    form.choice("to", "Location", places(mode), unit.at)
    form.number("place", "In the line-up", 0, 0, 999, "as it comes")
    enemies = {
        key: each.unit.name
        for key, each in view.units.items()
        if each.unit.on_field and each.unit.side != unit.side
    }
    form.choice("engage", "Engaged with", {None: "Nobody new"} | enemies)
    form.offer("Place", lambda _: mode.game.submit("place", unit=unit.id, **form.changes()))


def reinforce(mode: "LocationControls") -> None:
    form = Form(mode.canvas, "Reinforcements")
    form.text("name", "Name", hint="its type, if left blank")
    _add_kind(form, mode, None, "infantry")
    form.choice("at", "Location", places(mode), mode.pointed)

    def submit(values: Values) -> None:
        name = values["name"] or mode.view.battle.book.unit_types[values["type"]].name
        mode.game.submit("reinforce", unit=values | {"id": fresh_id(name, mode.view.units), "name": name})

    form.offer("Bring them on", submit)


def location(mode: "LocationControls", key: str | None) -> None:
    if key is None:
        chooser = Form(mode.canvas, "Which location?", "Or click its name on the map.")
        chooser.choice("at", "Location", places(mode))
        chooser.offer("Next", lambda values: location(mode, values["at"]))
        return
    region = mode.view.battle.region
    form = Form(mode.canvas, region[key].name, "Terrain includes what the battle has done to a place.")
    form.choice("terrain", "Terrain", Terrain, region[key].terrain)
    form.check("cover", "It gives cover: −1 on shots into it", region[key].cover)
    form.text("name", "Name", region[key].name)
    for number, other in enumerate(region.neighbours(key)[:60]):
        if number % 14 == 11:
            form.column()
        form.choice(f"routes/{other}", f"Route to {region[other].name}", Terrain, region.route(key, other))
    form.offer("Apply", lambda _: mode.game.submit("location", at=key, **form.nested_changes()))


def points(mode: "LocationControls") -> None:
    battle, form = mode.view.battle, Form(mode.canvas, "Points")
    form.number("event_points", "Event Points", battle.event_points, 0, 1000)
    form.number("victory_points", "Victory Points", battle.victory_points, 0, 1000)
    form.offer("Apply", lambda _: mode.game.submit("points", **form.changes()))
