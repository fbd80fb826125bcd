"""Writing a spell or a power, at length or in ten seconds, and the GM's own blast."""

from collections.abc import Callable

from battlemap.files.library import keep
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import capitalised, few
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spell import (
    MOST_SIZE,
    SPELL_KEYS,
    TOP_LEVEL,
    Blessing,
    DamageType,
    Save,
    Shape,
    Spell,
    SpellKind,
)
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.play.spells import aim_blast
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Form, Values

_SAVES = {None: "None"} | {save.value: save.label for save in Save}
_KINDS = {
    SpellKind.BLAST: "A blast on an area",
    SpellKind.WOUND: "A wound to one unit",
    SpellKind.LASTING: "An area that lasts",
    SpellKind.HINDER: "Hinders those in an area",
    SpellKind.FEAR: "Frightens those in an area",
    SpellKind.THICKET: "Makes ground difficult",
    SpellKind.WALL: "Raises a wall",
    SpellKind.QUAKE: "Breaks walls and ground",
    SpellKind.HEAL: "Heals a unit",
    SpellKind.BLESSING: "Blesses a unit",
}
_TICKS = {
    "save_cancels": "A save cancels the damage",
    "difficult": "Difficult ground",
    "fog": "Fog, for shots in or out",
    "spares_friends": "It spares friends",
    "concentration": "Concentration",
    "once": "Once a battle",
}
_OF_SOME = {key for needs, may in SPELL_KEYS.values() for key in (*needs, *may)}
_A_FIREBALL: Json = {
    "name": "My spell",
    "level": 3,
    "range": 150,
    "size": 20,
    "damage": "8d6",
    "save": "dexterity",
}


def _area_and_dice(form: Form, spell: Spell) -> None:
    form.choice("shape", "Shape", Shape, spell.shape)
    form.number("size", "Radius or length, in feet", spell.size or 20, 5, MOST_SIZE)
    form.text("damage", "Dice", spell.damage or "", "8d6, or a number")
    form.choice("type", "Type", DamageType, spell.type)
    form.choice("save", "Save", _SAVES, spell.save)


def _spell(values: Values) -> Spell:
    """Only what goes with its kind counts. A cone or a line leaves its user, so it has no range."""
    needs, may = SPELL_KEYS[SpellKind(values.get("kind", SpellKind.BLAST))]
    keys = {
        k: v
        for k, v in values.items()
        if v and k in Spell.model_fields and (k not in _OF_SOME or k in needs + may)
    }
    if "modifiers" in needs:
        rows = ({key: values[f"{key} {n}"] for key in ("stat", "amount", "edge")} for n in (1, 2))
        keys["modifiers"] = [{k: v for k, v in row.items() if v} for row in rows if row["stat"]]
    if Shape(keys.get("shape", Shape.SPHERE)).leaves_its_user:
        keys.pop("range", None)
    return read_spell(keys | {"name": values["name"]})


def _in_words(values: Values) -> str:
    try:
        return plain_words(_spell(values))
    except BadInput as error:
        return capitalised(str(error))


def quick_spell(gm_map: GridMap, hero: Hero, then: Callable[[Spell], object]) -> None:
    form, usual = (
        Form(gm_map.canvas, "Another spell", f"{hero.name} keeps it for this battle."),
        read_spell(_A_FIREBALL),
    )
    form.text("name", "Name", usual.name)
    _area_and_dice(form, usual)
    form.number("range", "Range, in feet", usual.range, 0, 20_000, "From the caster")
    form.number("level", "Level", usual.level, 0, TOP_LEVEL, "No slot")
    form.remark(_in_words)

    def submit(values: Values) -> None:
        gm_map.game.submit("define-spell", spell=(spell := _spell(values)).written(), give=hero.id)
        if spell.id in gm_map.game.controller.state.heroes[hero.id].spells:
            then(spell)

    form.offer("Aim it", submit)


def _by_kind(form: Form, keys: list[str]) -> None:
    for key in keys:
        named = "modifiers" if " " in key else key
        if named in _OF_SOME:
            form.enable(
                key, "kind", [kind for kind, (needs, may) in SPELL_KEYS.items() if named in needs + may]
            )


def write_spell(gm_map: GridMap, spell: Spell | None = None) -> None:
    battle, spell = gm_map.game.controller.state, spell or read_spell(_A_FIREBALL)
    known: dict[str, object] = {**gm_map.game.controller.library("spells"), **battle.spells}
    known |= {each.spell.id: each.spell for shown in gm_map.game.view.units.values() for each in shown.powers}
    form = Form(gm_map.canvas, "Spells and powers", "A hero has it as a spell, and a unit as a power.")
    form.text("name", "Name", spell.name)
    form.choice(
        "like",
        "Start again from",
        {None: "…"} | {key: capitalised(key.replace("-", " ")) for key in sorted(known)},
    )
    form.choice("kind", "What it does", _KINDS, spell.kind)
    form.number("level", "Level", spell.level, 0, TOP_LEVEL, "No slot")
    form.number("range", "Range, in feet", spell.range, 0, 20_000, "From its user")
    _area_and_dice(form, spell)
    for n, each in enumerate([*spell.modifiers, None, None][:2], start=1):
        _blessing(form, n, each)
    _by_kind(form, first := list(form.fields))
    form.column()
    form.text("per_level", "More dice a level", spell.per_level or "")
    form.text("second_damage", "Second dice", spell.second_damage or "")
    form.choice("second_type", "Their type", DamageType, spell.second_type)
    form.number("size_per_level", "More feet a level", spell.size_per_level, 0, 50)
    form.number("centres", "Areas at once", spell.centres, 1, 8)
    form.number("creatures", "Creatures healed", spell.creatures, 1, 1000)
    form.number("rounds", "Rounds that it lasts", spell.rounds, 1, 1000)
    form.number("dc", "Its own DC", spell.dc or 0, 0, 50, "The caster's")
    form.choice(
        "recharge",
        "Recharges on",
        {None: "It need not"} | {n: f"{n} or more" for n in range(2, 7)},
        spell.recharge,
    )
    _by_kind(form, second := [key for key in form.fields if key not in first])
    form.column()
    for key, text in _TICKS.items():
        form.check(key, text, getattr(spell, key))
    _by_kind(form, [key for key in form.fields if key not in first + second])
    holders = {None: "Nobody yet"} | {key: each.name for key, each in (battle.heroes | battle.units).items()}
    form.choice("give", "Give it to", holders, gm_map.hero or next(iter(gm_map.game.selection), None))
    form.check("keep", "Keep it in my library", True)
    form.remark(_in_words)
    form.setMinimumWidth(940)

    def start_again() -> None:
        if chosen := known.get(form.values()["like"]):
            form.reject()
            gm_map.game.attempt(lambda: write_spell(gm_map, read_spell(chosen)))

    def submit(values: Values) -> None:
        gm_map.game.submit("define-spell", spell=(written := _spell(values).written()), give=values["give"])
        if values["keep"]:
            keep("spells", [written])

    form.on_change("like", start_again)
    form.offer("Save", submit)


def _blessing(form: Form, n: int, given: Blessing | None) -> None:
    stats = {None: "Nothing"} | {
        stat.value: capitalised(stat.label) for stat in Stat if stat is not Stat.SOAK
    }
    form.choice(f"stat {n}", "Changes" if n == 1 else "And", stats, given and given.stat)
    form.text(f"amount {n}", "By", (given and given.amount) or "")
    form.choice(f"edge {n}", "With", Edge, given and given.edge)


def blast(gm_map: GridMap) -> None:
    source = gm_map.hero or next(iter(gm_map.game.selection), None)
    form = Form(
        gm_map.canvas,
        "A blast",
        "For a falling tower or burning oil. A cone or a line leaves the selected unit.",
    )
    form.text("why", "Cause", hint="for the log, such as Burning oil")
    _area_and_dice(form, read_spell(_A_FIREBALL))
    form.number("dc", "DC", 15, 1, 50)
    form.enable("dc", "save", list(Save))

    def submit(values: Values) -> None:
        leaves = Shape(values["shape"]).leaves_its_user
        if leaves and not source:
            raise BadInput(f"shape: a {values['shape']} leaves a unit, so select one first")
        spell = _spell(values | {"name": values["why"] or "A blast", "range": 1})
        keys = {"do": "blast", **values} | ({"from": source} if leaves else {})
        gm_map.canvas.take_up(AimingSpell(gm_map, spell, spell.name, keys, aim_blast))
        gm_map.canvas.setFocus()

    form.offer("Aim it", submit)


def wound(gm_map: GridMap) -> None:
    battle = gm_map.game.controller.state
    named = [gm_map.hero] if gm_map.hero else list(gm_map.game.selection)
    form = Form(
        gm_map.canvas,
        "A wound",
        f"In hit points, to {few([battle.everyone[key].name for key in named], 'units')}.",
    )
    form.text("amount", "Hit points", hint="45, or 10d6")
    form.text("why", "Cause", hint="for the log")
    if len(named) == 1 and not gm_map.hero and len(groups := battle.units[named[0]].card.groups) > 1:
        form.choice("group", "Falls on", {each.creature.name: each.creature.name for each in groups})
    form.offer("Apply", lambda values: gm_map.game.submit("wound", units=named, **values))
