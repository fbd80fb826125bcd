"""The autopilot of grid battles."""

from collections.abc import Sequence
from functools import partial

from battlemap.rules.core.odds import finish
from battlemap.rules.core.questions import ROLL_FOR_IT, Choice
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.model import Aim
from battlemap.rules.grid import orders
from battlemap.rules.grid.attacks.odds import attack_odds
from battlemap.rules.grid.duel.orders import FinishDuel
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.movement.flight_and_charge import flight
from battlemap.rules.grid.play.actions import not_its_turn
from battlemap.rules.grid.play.hero_turns import cannot_act, no_deed
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.spellcasting.counters import COUNTERING
from battlemap.rules.grid.turns import victory
from battlemap.tactics.grid.estimates import Estimator
from battlemap.tactics.grid.generalship.briefing import briefings
from battlemap.tactics.grid.heroes.deed_choice import best_deed
from battlemap.tactics.grid.heroes.feature_use import with_features
from battlemap.tactics.grid.heroes.own_areas import drop_a_hindrance
from battlemap.tactics.grid.heroes.places import seek_company, step_clear
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.levers.choosing import GridLevers
from battlemap.tactics.grid.terrain_map import TerrainMap
from battlemap.tactics.grid.turn_planner import TurnPlanner, ending
from battlemap.tactics.pilot import (
    EVERYTHING,
    LONGEST_TURN,
    Briefing,
    Decision,
    Halt,
    Pilot,
    Remit,
    player_up,
)

_OVER = Halt("The battle is over")
# A reserve that waits for the GM's word is called in this round, if no friend has broken sooner.
RESERVES_BY = 5
# These objectives are judged as a round ends, by when the next has its number.
_JUDGED = (Aim.HOLD, Aim.TAKE, Aim.PROTECT)


class GridPilot(Pilot[GridBattle]):
    period = "round"
    levers = GridLevers
    _terrain: TerrainMap | None = None
    _estimator: Estimator | None = None
    _last: Decision | None = None

    def decide(
        self, battle: GridBattle, remit: Remit = EVERYTHING, given: Sequence[Order] = ()
    ) -> Decision | Halt:
        if battle.interlude and battle.interlude.challenged and remit.everything:
            # A challenge from an earlier release has no stat block to finish it with.
            order = FinishDuel() if battle.interlude.duel else orders.EndInterlude()
            return Decision(order, "The duel is finished by averages")
        decision = self._for_the_active(battle, remit, given)
        if battle.turn.heroes and isinstance(decision, Decision) and decision.order.do == "end":
            return _heroes(battle, remit, given) or decision
        return decision

    def with_odds(self, battle: GridBattle, decision: Decision) -> Decision:
        if not isinstance(order := decision.order, orders.Attack | orders.Fire | orders.Charge):
            return decision
        odds = finish(attack_odds(rehearse(battle, order), order.unit, order.target))
        about = "" if odds.exact else "about "
        return decision._replace(why=f"{decision.why} ({about}{float(odds.hit):.0%} to hit)")

    def _for_the_active(self, battle: GridBattle, remit: Remit, given: Sequence[Order]) -> Decision | Halt:
        """Return the next order for the unit or the lone hero whose turn it is."""
        last = self._last
        # A lasting spell can hurt a unit on its way, so then nothing is settled in advance.
        unsure = battle.conditions and any(each.area for each in battle.conditions)
        if given and last and last.then and given[-1] is last.order and not unsure:
            self._last = last.then
            return last.then
        self._last = None
        if remit.everything and not given and (call := _call_reserve(battle)):
            return call
        if isinstance(up := self.units_up(battle), Halt):
            return up
        unit = battle.everyone[up[0]]
        if not remit.covers(unit):
            return player_up(unit)
        if not unit.on_field or len(given) >= LONGEST_TURN:
            return ending(unit.id)
        if unsure and not given and (drop := drop_a_hindrance(GridTable(battle, quiet=True), unit, remit)):
            return drop
        if isinstance(unit, Hero):
            return ending(unit.id)
        if unit.routing:
            # Its heroes rally it or leave it first, as it may carry them off the field.
            first = _heroes(battle, remit, given) if battle.turn.heroes else None
            return first if isinstance(first, Decision) else _flee(battle, unit, given)
        return self.command(battle, unit, given)

    def _known(self, battle: GridBattle, unit: Unit) -> KnownField:
        """Return the field as that unit knows it."""
        if not self._terrain or self._terrain.field is not battle.field:
            self._terrain = TerrainMap(battle.field)
        if not self._estimator or not self._estimator.suits(battle):
            self._estimator = Estimator(battle)
        return KnownField(battle, self._terrain, self._estimator, unit.id)

    def command(self, battle: GridBattle, unit: Unit, given: Sequence[Order]) -> Decision:
        """Return the next order of a unit that is fighting."""
        self._last = TurnPlanner(self._known(battle, unit), given).decide()
        return self._last

    def briefings(self, battle: GridBattle) -> list[Briefing]:
        return briefings(battle, self._known)

    def units_up(self, battle: GridBattle) -> list[str] | Halt:
        if victory.outcome(battle):
            return _OVER
        if not (active := battle.turn.active):
            return Halt("No unit is on the field")
        if battle.interlude:
            return Halt(not_its_turn(GridTable(battle), battle.everyone[active]) or "")
        return [active]

    def choose(self, battle: GridBattle, choice: Choice) -> str:
        if choice.purpose[:1] == (COUNTERING,):
            # A slot of the 3rd level is not spent on a trifle.
            return list(choice.options)[-1] if int(choice.purpose[1]) > 1 else "no"
        return ROLL_FOR_IT if choice.rolled else next(iter(choice.options))

    def round_of(self, battle: GridBattle) -> int:
        won = any(each.met and not each.points and each.kind in _JUDGED for each in battle.plot.objectives)
        return battle.turn.round - 1 if won or victory.is_out_of_time(battle) else battle.turn.round

    def moment(self, battle: GridBattle) -> object:
        return battle.turn.round, battle.turn.active

    def armies(self, battle: GridBattle) -> list[tuple[str, ...]]:
        firsts = dict.fromkeys(battle.armies[side] for side in battle.sides)
        return [tuple(side for side in battle.sides if battle.armies[side] == first) for first in firsts]

    def winner(self, battle: GridBattle) -> str | None:
        verdict = victory.outcome(battle)
        return verdict.winner if verdict else None

    def in_brigades(self, battle: GridBattle) -> bool:
        return any(unit.brigade and not unit.secret for unit in battle.units.values())

    def strength(self, unit: Unit) -> int:
        return unit.br


def _heroes(battle: GridBattle, remit: Remit, given: Sequence[Order]) -> Decision | Halt | None:
    """Return a hero's deed or move before the turn ends, or halt for a hero who is a player's to play."""
    table, waiting = GridTable(battle, quiet=True), None
    for hero in map(table.hero, battle.turn.heroes):
        able = not no_deed(table, hero)
        if hero.player and not (remit.everything or remit.unit == hero.id):
            waiting = waiting or (hero if able else None)
        elif deed := _deed(table, hero, spends=remit.everything or not hero.player):
            return deed
        elif (
            hero.fighting
            and table.is_present(hero)
            and (walk := seek_company(table, hero, given) or step_clear(table, hero))
        ):
            return walk
    return player_up(waiting) if waiting else None


def _deed(table: GridTable, hero: Hero, *, spends: bool) -> Decision | None:
    """Return the hero's next deed or feature. A player's slots and features are not spent unasked."""
    if spends and hero.features and not cannot_act(table, hero):
        return with_features(table, hero, partial(best_deed, hero=hero, slots=True))
    return None if no_deed(table, hero) else best_deed(table, hero, slots=spends)


def _flee(battle: GridBattle, unit: Unit, given: Sequence[Order]) -> Decision:
    """Move a routing unit away, and then end its turn."""
    to = (
        None
        if given and isinstance(last := given[-1], orders.Move) and last.unit == unit.id
        else flight(GridTable(battle, quiet=True), unit)
    )
    if not to:
        return ending(unit.id)
    return Decision.by(unit, orders.Move(unit=unit.id, to=to), "routing, so flee")


def _call_reserve(battle: GridBattle) -> Decision | None:
    """Bring on a reserve that waits for the GM's word, once it is late or a friend has broken."""
    late = battle.turn.round >= RESERVES_BY
    for hero in battle.heroes.values() if late and battle.heroes and not victory.outcome(battle) else ():
        if hero.reserve and not hero.arrives:
            return Decision(orders.Arrive(units=(hero.id,)), f"{hero.name}: come out of reserve")
    waiting = [unit for unit in map(battle.units.__getitem__, battle.reserves) if not unit.arrives]
    if not waiting or battle.interlude or victory.outcome(battle):
        return None
    for unit in waiting:
        army = [u for u in battle.units.values() if battle.armies[u.side] == battle.armies[unit.side]]
        present = [friend.fighting for friend in army if friend.status is not Status.RESERVE]
        if late or not present or not all(present):
            return Decision(orders.Arrive(units=(unit.id,)), f"{unit.short_name}: come out of reserve")
    return None
