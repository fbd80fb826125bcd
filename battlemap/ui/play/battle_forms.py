"""Forms about a battle as a whole: who rolls the dice, the house rules, alliances and its end."""

from itertools import combinations

from PySide6.QtWidgets import QCheckBox

from battlemap.rules.core.gm.battle_settings import Finish, SetDice
from battlemap.rules.core.sides import Roller, merge_alliances
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.forms import Form, Values

_ROLLERS = {Roller.APP: "The app rolls", Roller.TYPED: "Real dice, typed in"}

ANNOUNCED = "The players know that they are coming"


def dice(gm_map: GmMap) -> None:
    state = gm_map.battle
    hint = "For each player, it is set in Battle › The party."
    intro = f"With real dice, a bar names each roll and waits for its faces. {hint}"
    form = OrderForm(gm_map, SetDice, "Who rolls the dice", intro)
    for side in state.sides.values():
        form.choice(f"sides/{side.id}", side.name, _ROLLERS, side.dice)
    form.choice("gm", "The GM's own rolls", _ROLLERS, state.gm_dice)
    form.give_changes()


def house_rules(gm_map: GmMap) -> None:
    form = Form(gm_map.canvas, "House rules")
    rules = gm_map.battle.house_rules
    if letter := getattr(rules, "by_the_book", None):
        form.check(
            "by_the_book",
            "The original's letter, where our rulings depart from it",
            False,
            "Rules by the book",
        )
    form.settings(rules)
    if letter:
        _tie_to_switch(form, letter, dict(type(rules)()))

    def submit(_: Values) -> None:
        changes = {key: None if value == "" else value for key, value in form.changes().items()}
        changes.pop("by_the_book", None)
        gm_map.game.submit("house-rules", rules=changes)

    form.offer("Apply", submit)


def _tie_to_switch(form: Form, letter: Values, usual: Values) -> None:
    """Make the "Rules by the book" box set the rules in `letter`, and show whether they are all so set."""

    def flip(on: bool) -> None:
        for key in letter:
            form.show_value(key, (letter if on else usual)[key])

    def follow() -> None:
        form.show_value("by_the_book", letter.items() <= form.values().items())

    switch = form.fields["by_the_book"]
    assert isinstance(switch, QCheckBox)
    switch.clicked.connect(flip)
    for key in letter:
        form.on_change(key, follow)
    follow()


def finish(gm_map: GmMap, title: str) -> None:
    form, sides = OrderForm(gm_map, Finish, title), gm_map.side_names
    form.choice("winner", "The winner", sides | {None: "Nobody: a draw"}, next(iter(sides)))
    form.give("End the battle")


def ask_for_alliances(gm_map: GmMap) -> None:
    battle = gm_map.battle
    intro = "Allies count as one side in every rule, so the ally of an ally is an ally."
    form = Form(gm_map.canvas, "Alliances", intro)
    pairs = {str(number): pair for number, pair in enumerate(combinations(battle.sides, 2))}
    names = {key: f"{battle.sides[a].name} and {battle.sides[b].name}" for key, (a, b) in pairs.items()}
    allied = [key for key, pair in pairs.items() if any({*pair} <= {*allies} for allies in battle.alliances)]
    form.checks("pairs", "", names, allied)

    def submit(values: Values) -> None:
        gm_map.game.submit(
            "ally", alliances=merge_alliances([pairs[key] for key in values["pairs"]], battle.sides)
        )

    form.offer("Apply", submit)
