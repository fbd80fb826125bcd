"""Forms that both modes have: who rolls the dice, and the house rules."""

from collections.abc import Mapping

from battlemap.rules.core.sides import Roller
from battlemap.ui.forms import Form, Values
from battlemap.ui.mode import Mode

_ROLLERS = {Roller.APP: "The app rolls", Roller.TYPED: "Real dice, typed in"}


def dice(mode: Mode, players: Mapping[str, Roller | None], hint: str = "") -> None:
    """`players` holds each named player's setting; None follows the side."""
    state = mode.desk.controller.state
    form = Form(
        mode.canvas,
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

    def submit(values: Values) -> None:
        keys: Values = {}
        for key, roller in form.changes().items():
            group, _, name = key.partition("/")
            keys[group] = keys.get(group, {}) | {name: roller} if name else roller
        mode.desk.submit("dice", **keys)

    form.offer("Apply", submit)


def house_rules(mode: Mode) -> None:
    form = Form(mode.canvas, "House rules")
    form.settings(mode.desk.controller.state.house_rules)
    form.offer(
        "Apply",
        lambda _: mode.desk.submit(
            "house-rules", rules={k: None if v == "" else v for k, v in form.changes().items()}
        ),
    )


def finish(mode: Mode, title: str, likely: str | None = None) -> None:
    form = Form(mode.canvas, title)
    sides = {side.id: side.name for side in mode.desk.view.sides.values()}
    form.choice("winner", "The winner", sides | {None: "Nobody: a draw"}, likely or next(iter(sides)))
    form.offer("End the battle", lambda values: mode.desk.submit("finish", **values))
