"""The editor of abilities."""

from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.uses import read_ability
from battlemap.rules.grid.definitions.vocabulary import ChosenWith, Holder, When
from battlemap.ui.grid.forms.ability_lists import known_abilities
from battlemap.ui.grid.forms.ability_parts import Fields
from battlemap.ui.grid.forms.ability_rows import StandingRow, TriggerRow
from battlemap.ui.grid.forms.editor import Editor
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.forms import Values

_TRIGGER = {"when": [When.CHOSEN], "to": "enemies", "effects": [{"do": "casualties", "amount": "1d4"}]}
_WITH = {
    None: "not tied to an attack",
    ChosenWith.ATTACK: "chosen with an attack",
    ChosenWith.FIRING: "chosen with firing",
}


class AbilityFields(Fields):
    """The fields for a whole ability."""

    model = Ability

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.line("Name")
        self.text("name", "such as Dragon breath", 220)
        self.choice("holder", {holder: f"for a {holder}" for holder in Holder})
        self.choice("chosen_with", _WITH)
        self.check("takes_action", "takes the action")
        self.check("on_unmanned_walls", "on unmanned walls too")
        self.line("How often")
        self.number("every", "every {} rounds", "no cooldown")
        self.number("uses", "{} uses", "no limit of uses")
        self.number("recharge", "recharges on {}+", "no recharge")
        self.triggers = self.rows("triggers", TriggerRow, "Add a trigger", _TRIGGER)
        self.modifiers = self.rows("modifiers", StandingRow, "Add a standing modifier", {"amount": "1"})

    def unwanted(self) -> list[str]:
        chosen = any(When.CHOSEN in row.read("when") for row in self.triggers.rows)
        soaks = any(row.read("what") == "soak" for row in self.modifiers.rows)
        return ["chosen_with" if chosen else "takes_action", *([] if soaks else ["on_unmanned_walls"])]


class AbilityEditor(Editor[Ability]):
    kind, heading, blank = "abilities", "Write an ability", "A blank ability"
    order, order_key = "define", "ability"
    fields, fresh = AbilityFields, {"triggers": [_TRIGGER]}
    read = staticmethod(read_ability)
    words = staticmethod(plain_language)

    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map, "Abilities", known_abilities(gm_map.game))

    def listed(self, each: Ability) -> str:
        return f"{each.name[:40]} ({each.holder})"

    def recipient(self) -> tuple[str, str] | None:
        if (holder := self.sheet.read("holder")) is Holder.MACHINE:
            chosen = self.map.chosen_machine()
            return (chosen.machine.id, chosen.machine.name) if chosen else None
        if not self.map.game.selection:
            return None
        shown = self.map.selected
        name = shown.unit.name if holder is Holder.UNIT else shown.commander.title if shown.commander else ""
        return (shown.unit.id, name) if name else None
