"""The editor of spells and powers."""

from functools import partial

from battlemap.rules.grid.definitions.feature import Feature, Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Shape
from battlemap.rules.grid.magic.feature_wording import words_for
from battlemap.ui.grid.forms.ability_lists import known
from battlemap.ui.grid.forms.ability_parts import EffectRow, Fields
from battlemap.ui.grid.forms.editor import Editor
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Values

_FIRE = {"do": EffectKind.DAMAGE, "amount": "8d6", "save": "dexterity"}


class SpellFields(Fields):
    """The fields for a whole spell."""

    model = Spell

    def __init__(self, values: Values) -> None:
        if "feature" in values:
            values = values | {"when": Timing.DEED} | values["feature"]
        super().__init__(values | {"shape": values.get("shape", Shape.SPHERE) if "size" in values else None})
        self.line("Name")
        self.text("name", "such as Acid rain", 220)
        self.number("level", "level {}", "takes no slot")
        self.check("concentration", "concentration")
        self.line("Falls on")
        self.choice(
            "shape", {None: "one target, one square or a raised wall"} | {each: f"a {each}" for each in Shape}
        )
        self.number("size", "of {} ft", usual=20)
        self.number("range", "within {} ft", "at its user")
        self.check("on_a_friend", "a friend")
        self.check("on_a_hero", "a hero")
        self.check("on_its_user", "its user")
        self.check("spares_friends", "it spares friends")
        self.line()
        self.number("size_per_level", "{} ft more a level", "no larger at higher levels")
        self.number("depth", "{} ft deep")
        self.number("centres", "{} areas at once", "one area")
        self.line("How often")
        self.number("recharge", "recharges on {}+", "no recharge")
        self.number("repeats", "strikes again for {} turns", "strikes once")
        self.check("once", "once a battle")
        self.line("Feature")
        self.choice("when", {None: "no class feature"} | {t: f"a class feature, {t.text}" for t in Timing})
        self.text("rank", "rank, such as level", 220)
        self.check("needs_a_hit", "only if it hits")
        self.check("by_hand_in_duel", "only crossed off in a duel")
        self.line("Uses")
        self.text("uses", "3, level, charisma, or 1: 2, 6: 3", 220)
        self.text("pool", "shared as, such as Ki", 160)
        self.text("cost", "cost: 1", 70)
        self.check("as_needed", "spent as far as it heals")
        self.effects = self.rows("effects", partial(EffectRow, of_spell=True), "Add an effect", _FIRE)

    def values(self) -> Values:
        values = super().values()
        feature = {key: values.pop(key) for key in Feature.model_fields if key in values}
        return values | ({"feature": feature} if feature else {})

    def unwanted(self) -> list[str]:
        when, counted = self.read("when"), ["uses", "pool", "cost", "as_needed"]
        unused = (
            ["level", "recharge", "once", *counted * (when is Timing.ALWAYS)] if when else ["rank", *counted]
        )
        unused += ["needs_a_hit"] * (when is not Timing.FIGHT)
        unused += ["by_hand_in_duel"] * (when not in (Timing.DEED, Timing.FREE))
        return [*unused, *self._unlike_its_shape()]

    def _unlike_its_shape(self) -> list[str]:
        if not (shape := self.read("shape")):
            return ["size", "depth", "size_per_level", "centres", "spares_friends"]
        unfit = ["on_a_friend", "on_a_hero", "on_its_user", *([] if shape is Shape.WALL else ["depth"])]
        return [*unfit, *(["range"] if shape.leaves_its_user else [])]


class SpellEditor(Editor[Spell]):
    kind, heading, blank = "spells", "Write a spell or a power", "A new spell"
    order, order_key = "define-spell", "spell"
    fields, fresh = SpellFields, {"level": 3, "range": 150, "size": 20, "effects": [_FIRE]}
    read = staticmethod(read_spell)
    words = staticmethod(words_for)

    def __init__(self, gm_map: GridMap) -> None:
        game = gm_map.game
        powers = {each.spell.id: each.spell for shown in game.view.units.values() for each in shown.powers}
        spells = known(game, "spells", read_spell, game.controller.state.spells | powers)
        super().__init__(gm_map, "Spells and powers", spells)
        self.keep_box.setChecked(True)

    def recipient(self) -> tuple[str, str] | None:
        key = self.map.hero or next(iter(self.map.game.selection), None)
        return (key, self.map.battle.everyone[key].name) if key else None
