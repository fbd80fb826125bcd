"""Editors for a location battle's unit types, events and twists."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.names import fold, names_of
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.book import (
    BookEntry,
    Consequence,
    CriticalEvent,
    Harm,
    Twist,
    UnitType,
    When,
)
from battlemap.rules.locations.scenario.writing import written_entry
from battlemap.rules.locations.spotlight.wording import range_text
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.field_specs import labels
from battlemap.ui.widgets.forms import Form, Values

_COPY = "Under a new name, it is a new one."
# As many of each as fit the screen; any after those are kept as they are.
_MOST_ROWS = 3


def _offer(gm_map: GmMap, form: Form, key: str, entry: Callable[[Values], Json]) -> None:
    """Show the form. Accepting it defines the entry in the battle and, if wanted, in the library."""
    form.check("keep", "Keep for other battles")

    def submit(values: Values) -> None:
        kept = values.pop("keep")
        order = gm_map.game.controller.read({"do": "define", key: entry(values)})
        written: BookEntry = getattr(order, key)
        gm_map.game.give(order)
        if kept:
            gm_map.game.keep_in_library(written.kind, written_entry(written))

    form.offer("Apply", submit)


def choose(gm_map: GmMap, kind: str) -> None:
    """Ask which entry of this kind to edit, or to start a new one from."""
    entries: dict[str, Any] = getattr(gm_map.battle.book, kind)
    edit: Callable[..., None] = unit_type if kind == UnitType.kind else scene
    blank = {
        UnitType.kind: UnitType(name="A new type", armour=9, move=7, morale=8),
        CriticalEvent.kind: CriticalEvent(name="A new event"),
        Twist.kind: Twist(name="A new twist"),
    }[kind]
    form = Form(gm_map.canvas, kind.replace("_", " ").capitalize(), f"Change one, or start from one. {_COPY}")
    form.choice("entry", "Start from", {"": blank.name} | names_of(entries))
    form.offer("Next", lambda values: edit(gm_map, entries.get(values["entry"], blank)))


def unit_type(gm_map: GmMap, kind: UnitType) -> None:
    form = Form(gm_map.canvas, kind.name, f"Armour, Move and Morale are what 2d6 must reach. {_COPY}")
    form.derive(UnitType, kind)
    form.add("name", "icon")
    form.text("armour", "Armour", str(kind.armour or "none"))
    form.add("move", "morale", "melee")
    form.text("range", "Range", range_text(kind.range), "routes, any or none")
    form.add("ranged")
    form.text("ranged_at_colossal", "At the colossal", str(kind.ranged_at_colossal or ""), "the same")
    form.column()
    form.add("moves", "attacks", "die", "piercing")
    form.text("dodge", "Armour, dodging shots", str(kind.dodge or "none"))
    form.add("footing", "rerolls_ones", "hastens", "flies", "colossal")

    def entry(values: Values) -> Json:
        changes = {
            key: None if value == "" else value for key, value in form.changes().items() if key in values
        }
        return written_entry(kind) | changes

    _offer(gm_map, form, "unit_type", entry)


def _add_harms(form: Form, harms: Sequence[Json], *, of_event: bool) -> None:
    for number, harm in enumerate([*harms, {}][: _MOST_ROWS - 1]):
        key = f"pcs/{number}/"
        whens = {None: "Never"} | labels(When if of_event else [When.PLAYED])
        whens |= {When.PLAYED.value: "Won or lost" if of_event else "At once"}
        caption = "A PC suffers, if" if of_event else "A PC suffers"
        form.choice(f"{key}when", caption, whens, harm.get("when", When.PLAYED) if harm else None)
        form.derive(Harm, SimpleNamespace(**harm))
        form.add(*(key + name for name in ("damage", "drain", "of", "save")))
        form.field(f"{key}fate", options=labels(list(Fate)[1:]), blank="As it was")
        form.add(f"{key}note")
        for name in ("damage", "drain", "of", "save", "fate", "note"):
            form.enable(f"{key}{name}", f"{key}when", filter(None, whens))


def _add_consequences(form: Form, consequences: Sequence[Json]) -> None:
    for number, each in enumerate([*consequences, {}, {}][:_MOST_ROWS]):
        key = f"units/{number}/"
        whens = {None: "Never"} | labels(when for when in When if when is not When.FAILURE)
        form.choice(f"{key}when", "For the units, if", whens, each.get("when"))
        form.derive(Consequence, SimpleNamespace(**each))
        form.field(f"{key}does", "It does")
        form.field(f"{key}to", blank="The party as a whole")
        for name in ("does", "to"):
            form.enable(f"{key}{name}", f"{key}when", filter(None, whens))


def _rows(values: Values, group: str, before: Sequence[Json]) -> list[Json]:
    """Read the rows of a group back from the form, keeping any keys for which it has no field."""
    rows = dict(enumerate(before))
    for key, value in values.items():
        if key.startswith(f"{group}/"):
            _, number, name = key.split("/")
            rows[int(number)] = rows.get(int(number), {}) | {name: value}
    kept = (row for row in rows.values() if row.get("when", True))
    return [{key: value for key, value in row.items() if value not in (None, "", [])} for row in kept]


def scene(gm_map: GmMap, entry: Twist) -> None:
    """Show the form for an event or a twist."""
    before, event = written_entry(entry), entry if isinstance(entry, CriticalEvent) else None
    form = Form(
        gm_map.canvas, entry.name, f"With a face of the d20, it takes the place of what was there. {_COPY}"
    )
    form.setMinimumWidth(1160 if event else 780)
    form.derive(type(entry), entry)
    form.add("name")
    form.field("number", blank="none: it is picked")
    form.field("scene", "The scene")
    if event:
        form.add("play")
        form.field("challenge", blank="none")
        form.add("tests")
        form.field("heroes", blank="half the party")
        form.add("icon", "can_decline")
    form.add("once")
    form.column()
    _add_harms(form, before.get("pcs", ()), of_event=bool(event))
    if event:
        form.column()
        _add_consequences(form, before.get("units", ()))
        name, roll = (event.numbers[0].name, event.numbers[0].roll) if event.numbers else ("", "")
        form.text("numbers/0/name", "A number to roll", name, "such as Foes")
        form.text("numbers/0/roll", "Its dice", roll, "such as 2d4")

    def written(values: Values) -> Json:
        plain = {key: value for key, value in values.items() if "/" not in key}
        if fold(values["name"]) != entry.id and "number" not in form.changes():
            plain["number"] = None
        groups = ("pcs", "units", "numbers") if event else ("pcs",)
        lists = {group: _rows(values, group, before.get(group, ())) for group in groups}
        if event:
            lists["numbers"] = [row for row in lists["numbers"] if row.keys() & {"name", "roll"}]
        return before | plain | lists

    _offer(gm_map, form, "event" if event else "twist", written)
