"""The quick form for a spell that a hero's card lacks: one from the library, or a new one of any kind."""

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save, Shape, Stat
from battlemap.rules.grid.magic.wording import ordinal, plain_words
from battlemap.rules.grid.model.hero import Hero
from battlemap.ui.grid.forms.ability_lists import known
from battlemap.ui.grid.heroes.deeds import cast
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Form, Values

_AREA, _HARM = "range shape size", "damage type save"
# Each kind of the short form, with its caption and the fields that it shows besides a name and a level.
KINDS = {
    "blast": ("A blast", f"{_AREA} {_HARM}"),
    "listed": ("One from the library", ""),
    "words": ("Only a slot and some words", "text"),
    "wound": ("A wound to one target", f"range {_HARM}"),
    "lasting": ("An area that lasts", f"{_AREA} {_HARM} rounds concentration"),
    "repeat": ("A blast that strikes again", f"{_AREA} {_HARM} rounds concentration"),
    "hinder": ("A hindrance", f"{_AREA} save rounds concentration"),
    "fear": ("A fear", f"{_AREA} save"),
    "heal": ("Healing", "range damage creatures"),
    "blessing": ("A blessing", "range stat amount rounds concentration"),
    "thicket": ("Difficult ground", _AREA),
    "wall": ("A wall", "range damage rounds concentration"),
    "quake": ("An earthquake", f"{_AREA} damage"),
    "move": ("A step to another square", "range"),
    "fly": ("Flight", "range rounds concentration"),
    "counter": ("A counter, as a reaction", "range"),
    "dispel": ("An end to an enemy's spell", "range"),
    "summon": ("A summons", "range creature creatures cr rounds concentration"),
}
_BLESSED = (Stat.ATTACK, Stat.DR, Stat.MORALE, Stat.CASUALTIES, Stat.SPEED, Stat.STEALTH)


def _written(values: Values) -> Spell:
    """Return the new spell that the form describes. A cone or a line leaves its user, so it has no range."""
    shown = ("name", "kind", "level", *KINDS[values["kind"]][1].split())
    keys = {key: values[key] for key in shown if values[key] or key == "name"}
    if Shape(keys.get("shape", Shape.SPHERE)).leaves_its_user:
        keys.pop("range", None)
    if "stat" in keys:
        keys["modifiers"] = [{"stat": keys.pop("stat"), "amount": keys.pop("amount", None)}]
    return read_spell(keys)


def _add_fields(form: Form) -> None:
    """Add the fields of every kind, filled in for a fireball."""
    form.derive(Spell)
    form.field("level", value=3, blank="No slot")
    form.text("text", "What it does", hint="for the log, such as: turns the ford to ice")
    form.field("range", "Range, in feet", value=150, blank="From the caster")
    form.add("shape")
    form.field("size", "Radius or length, in feet", value=20)
    form.text("damage", "Dice", "8d6", "8d6, or a number")
    form.choice("type", "Type", DamageType)
    form.choice("save", "Save", {None: "None"} | {save.value: save.label for save in Save}, Save.DEXTERITY)
    form.choice("stat", "It changes", {stat: capitalised(stat.label) for stat in _BLESSED})
    form.text("amount", "By", "2")
    form.text("creature", "Creature", "Wolf")
    form.text("cr", "Its CR", "1/4")
    form.number("creatures", "How many creatures", 1, 1, 400)
    form.number("rounds", "Rounds, or minutes", 1, 1, 1000)
    form.check("concentration", "Concentration", True)


def another_spell(gm_map: GridMap, hero: Hero) -> None:
    """Ask for a spell that the hero lacks, give it to them, and start aiming it."""
    spells = known(gm_map.game, "spells", read_spell, gm_map.battle.spells)
    fitting = (each for each in spells if each.level and each.id not in hero.spells)
    listed = {each.id: each for each in sorted(fitting, key=lambda spell: spell.level)}
    form = Form(gm_map.canvas, "Another spell", f"{hero.name} keeps it for this battle.")
    form.text("name", "Name", "My spell")
    form.choice("kind", "Kind", {kind: caption for kind, (caption, _) in KINDS.items()})
    form.choice(
        "spell", "Spell", {key: f"{each.name} ({ordinal(each.level)})" for key, each in listed.items()}
    )
    _add_fields(form)
    form.enable("spell", "kind", ["listed"])
    for key in form.fields.keys() - {"kind", "spell"}:
        wanted = (
            kind for kind, (_, shown) in KINDS.items() if shown and key in f"name level {shown}".split()
        )
        form.enable(key, "kind", wanted)

    def chosen(values: Values) -> Spell:
        if values["kind"] == "listed" and not listed:
            raise BadInput(f"spell: {hero.name} has all that the library holds")
        return listed[values["spell"]] if values["kind"] == "listed" else _written(values)

    def in_words(values: Values) -> str:
        try:
            return plain_words(chosen(values))
        except BadInput as error:
            return capitalised(str(error))

    def submit(values: Values) -> None:
        spell = chosen(values)
        gm_map.game.submit("define-spell", spell=spell.written(), give=hero.id)
        if spell.id in (caster := gm_map.battle.heroes[hero.id]).spells:
            cast(gm_map, caster, spell)

    form.remark(in_words)
    form.offer("Aim it", submit)
