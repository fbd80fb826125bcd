"""The GM's orders that every rule system has: who rolls, the house rules, and ending the battle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from battlemap.rules.core.common_events import BattleEnded, DiceChangedHands, HouseRulesChanged, PlayedOn
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.names import find, fold, mid_sentence
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.schema import Name, Order, Schema
from battlemap.rules.core.sides import Roller, Side, find_side


@dataclass(frozen=True, slots=True)
class Verdict:
    """How a battle has ended. With no winner, it is drawn."""

    winner: str | None

    def text(self, sides: Mapping[str, Side]) -> str:
        return f"Won by {mid_sentence(sides[self.winner].name)}" if self.winner else "Drawn"


class Start(Order, do="start"):
    pass


class HouseRulesOrder(Order, do="house-rules"):
    rules: Schema


class SetDice(Order, do="dice"):
    sides: dict[Name, Roller] = Field(default_factory=dict)
    players: dict[Name, Roller] = Field(default_factory=dict)
    gm: Roller | None = None


class Finish(Order, do="finish"):
    winner: Name | None = None


class PlayOn(Order, do="play-on"):
    pass


def typed(battle: Any, roll: Roll) -> bool:
    """Return whether a roll is made with real dice."""
    # A unit's player comes before its side, and a roll that is neither's is the GM's.
    if roll.chore:
        return False
    unit = battle.everyone.get(roll.unit or "")
    if unit and fold(unit.player) in battle.players:
        return battle.players[fold(unit.player)] is Roller.TYPED
    side = battle.sides.get(unit.side if unit else roll.side or "")
    return (side.dice if side else battle.gm_dice) is Roller.TYPED


def set_house_rules(table: Overlay[Any, Any], order: HouseRulesOrder) -> None:
    before = table.battle.house_rules
    changes = {key: value for key, value in order.rules if key in order.rules.model_fields_set}
    if changed := changes_between(dict(before), changes):
        table.amend(house_rules=before.model_copy(update=changes))
        table.record(HouseRulesChanged(changed))


def players_in(battle: Any) -> set[str]:
    """Return the players who have a unit or a character."""
    return {each.player for each in (*battle.everyone.values(), *battle.characters.values()) if each.player}


def set_dice(table: Overlay[Any, Any], order: SetDice) -> None:
    battle = table.battle
    names = players_in(table.commit())
    sides = {find_side(side, battle.sides): roller for side, roller in order.sides.items()}
    players = {find(player, names, "player"): roller for player, roller in order.players.items()}
    gm = order.gm or battle.gm_dice
    change = DiceChangedHands(
        tuple(
            (battle.sides[s].who, roller) for s, roller in sides.items() if roller is not battle.sides[s].dice
        ),
        tuple((p, roller) for p, roller in players.items() if roller is not battle.players.get(fold(p))),
        None if gm is battle.gm_dice else gm,
    )
    if change.sides or change.players or change.gm:
        rollers = battle.players | {fold(player): roller for player, roller in players.items()}
        changed = {key: replace(battle.sides[key], dice=roller) for key, roller in sides.items()}
        table.amend(sides=battle.sides | changed, players=rollers, gm_dice=gm)
        table.record(change)


def finish(table: Overlay[Any, Any], order: Finish) -> None:
    table.amend(verdict=Verdict(find_side(order.winner, table.battle.sides) if order.winner else None))
    table.lead(BattleEnded())


def play_on(table: Overlay[Any, Any], _: PlayOn) -> None:
    if not table.battle.verdict:
        raise Refusal("The GM has not ended the battle", final=True)
    table.amend(verdict=None)
    table.record(PlayedOn())


COMMON_RULES: dict[type[Order], Callable[[Any, Any], None]] = {
    SetDice: set_dice,
    Finish: finish,
    PlayOn: play_on,
}
