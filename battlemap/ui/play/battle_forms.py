"""Forms that every mode has: who rolls the dice, the house rules and the end of the battle."""

from PySide6.QtWidgets import QCheckBox

from battlemap.rules.core.names import fold
from battlemap.rules.core.sides import Roller
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values

_ROLLERS = {Roller.APP: "The app rolls", Roller.TYPED: "Real dice, typed in"}


def dice(gm_map: GmMap) -> None:
    state = gm_map.battle
    players = {
        unit.player: state.players.get(fold(unit.player)) for unit in state.everyone.values() if unit.player
    }
    hint = "To set it for one player's units, name the player in Edit the unit."
    form = Form(
        gm_map.canvas,
        "Who rolls the dice",
        f"With real dice, a bar names each roll and waits for its faces. {hint}",
    )
    for side in state.sides.values():
        form.choice(f"sides/{side.id}", side.name, _ROLLERS, side.dice)
    for player, roller in players.items():
        form.choice(
            f"players/{player}",
            f"{player}'s units",
            _ROLLERS if roller else {None: "As their side"} | _ROLLERS,
            roller,
        )
    form.choice("gm", "The GM's own rolls", _ROLLERS, state.gm_dice)
    form.offer("Apply", lambda _: gm_map.game.submit("dice", **form.nested_changes()))


def house_rules(gm_map: GmMap) -> None:
    form = Form(gm_map.canvas, "House rules")
    rules = gm_map.battle.house_rules
    if letter := getattr(rules, "by_the_book", None):
        form.check(
            "by_the_book", "The original's letter, where our rulings depart from it", False, "By the book"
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
    """Make the "By the book" box set the rules in `letter`, and show whether they are all so set."""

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
    form = Form(gm_map.canvas, title)
    form.choice(
        "winner", "The winner", gm_map.side_names | {None: "Nobody: a draw"}, next(iter(gm_map.side_names))
    )
    form.offer("End the battle", lambda values: gm_map.game.submit("finish", **values))
