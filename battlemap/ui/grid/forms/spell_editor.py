"""The editor of spells and powers."""

from functools import partial

from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Shape
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.ui.grid.forms.ability_lists import known
from battlemap.ui.grid.forms.ability_parts import EffectRow, Fields, Rows
from battlemap.ui.grid.forms.editor import Editor
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Values

_FIRE = {"do": EffectKind.DAMAGE, "amount": "8d6", "save": "dexterity"}


class SpellFields(Fields):
    """The fields for a whole spell."""

    model = Spell

    def __init__(self, values: Values) -> None:
        super().__init__(values | {"shape": values.get("shape", Shape.SPHERE) if "size" in values else None})
        self.lines.setContentsMargins(0, 0, 8, 0)
        self.line("Name")
        self.text("name", "such as Acid rain", 220)
        self.number("level", "level {}", "takes no slot")
        self.check("concentration", "concentration")
        self.line("Falls on")
        self.choice("shape", {None: "one target, or a raised wall"} | {each: f"a {each}" for each in Shape})
        self.number("size", "of {} ft", usual=20)
        self.number("range", "within {} ft", "at its user")
        self.check("on_a_friend", "a friend")
        self.check("spares_friends", "it spares friends")
        self.line()
        self.number("size_per_level", "{} ft more a level", "no larger at higher levels")
        self.number("centres", "{} areas at once", "one area")
        self.line("How often")
        self.number("recharge", "recharges on {}+", "no recharge")
        self.check("once", "once a battle")
        self.effects = Rows(partial(EffectRow, of_spell=True), values["effects"], "Add an effect", _FIRE)
        self.effects.changed.connect(self.changed)
        self.lines.addWidget(self.effects)
        self.lines.addStretch()

    def unwanted(self) -> list[str]:
        if not (shape := self.read("shape")):
            return ["size", "size_per_level", "centres", "spares_friends"]
        return ["on_a_friend", "range"] if shape.leaves_its_user else ["on_a_friend"]

    def values(self) -> Values:
        return super().values() | {"effects": self.effects.values(), "notes": self.given.get("notes", "")}


class SpellEditor(Editor[Spell]):
    kind, heading, blank = "spells", "Write a spell or a power", "A new spell"
    read = staticmethod(read_spell)
    words = staticmethod(plain_words)

    def __init__(self, gm_map: GridMap) -> None:
        game = gm_map.game
        powers = {each.spell.id: each.spell for shown in game.view.units.values() for each in shown.powers}
        spells = known(game, "spells", read_spell, game.controller.state.spells | powers)
        super().__init__(gm_map, "Spells and powers", spells)
        self.keep_box.setChecked(True)

    def fields_for(self, values: Values | None) -> Fields:
        return SpellFields(values or {"level": 3, "range": 150, "size": 20, "effects": [_FIRE]})

    def recipient(self) -> tuple[str, str] | None:
        key = self.map.hero or next(iter(self.map.game.selection), None)
        return (key, self.map.battle.everyone[key].name) if key else None

    def submit(self, written: Values, give: str | None) -> None:
        self.map.game.submit("define-spell", spell=written, give=give)
