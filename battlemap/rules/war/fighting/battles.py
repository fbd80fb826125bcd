"""When enemies meet: fighting it, settling it, or saying what happened."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from battlemap.rules.armies.force import together
from battlemap.rules.armies.leaving import yet_to_come
from battlemap.rules.armies.result import BattleResult, Played, result_of
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.sides import find_side, merge_alliances
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.war import orders
from battlemap.rules.war.events import Absence, BattleJoined, SatOut
from battlemap.rules.war.fighting.aftermath import enter, refuge_of
from battlemap.rules.war.fighting.drawing_up import drawn_up_with_extent, name_of
from battlemap.rules.war.fighting.line_up import (
    absent_from,
    leader_of,
    line_up_at,
    opponents,
    shares_lost,
    side_in_the_war,
    sides_in_the_battle,
    within_a_day,
)
from battlemap.rules.war.fighting.stated_losses import laid_over, with_percent_losses, with_typed_losses
from battlemap.rules.war.state import MOST_BATTLES, Army, Battle, LineUp, Way, Why
from battlemap.rules.war.table import WarTable


class _Meeting:
    """The battle at one place, from an order that decides it to its result."""

    def __init__(self, table: WarTable, at: str, way: Way, words: str = "") -> None:
        war, self.table, self.place = table.war, table, table.place(at)
        if not war.day:
            raise Refusal("The war has not begun", final=True)
        self.armies, earlier = opponents(war, self.place), war.unfinished(self.place.id)
        if not earlier:
            require_at_most(MOST_BATTLES, len(war.battles) + 1, "battles", holder="a war")
        key = fresh_id(f"{self.place.id[:40]} {war.day}", war.battles)
        new = Battle(key, name_of(self.place), self.place.id, war.day, way)
        self.battle = replace(earlier or new, way=way, words=words)
        # What has been played of it, and the step at which that stands.
        kept = table.inner_battle(earlier.key) if earlier and table.inner_battle else None
        self.played: Played | None
        self.played, self.step = table.staff.review(kept) if kept else (None, 0)

    def side(self, name: str) -> str:
        side = find_side(name, self.table.war.sides)
        if all(army.side != side for army in self.armies):
            raise BadInput(f"{self.table.war.sides[side].name} has no part in {self.battle.name}")
        return side

    def join(self, order: orders.Joining) -> LineUp:
        """Call the reserves, give the battle its line-up and dice, and tell the GM who is left out."""
        table, place = self.table, self.place
        reserves = [
            a for a in {a.id: a for a in map(table.army, order.reserves)}.values() if a not in self.armies
        ]
        for army in reserves:
            table.require_free(army)
            if self.battle.line_up:
                raise Refusal(f"{self.battle.name} has begun, so {army.name} is too late for it", final=True)
            if not any(army.side in table.war.camp_of(each.side) for each in self.armies):
                raise BadInput(f"{army.name} is of neither side there")
            table.require(
                army in within_a_day(table.war, place), f"{army.name} cannot be at {place.name} in a day"
            )
        line_up = line_up_at(table.war, place, reserves)
        if not self.battle.line_up:
            line_up = replace(line_up, announced=order.announced)
            called = (army.discovered() if order.announced else army for army in line_up.armies)
            self.armies = [self._arrived(army, absent_from(line_up)) for army in called]
        high, low = table.roll(Roll((1000, 1000), "The battle's own dice", chore=True))
        self.battle = replace(self.battle, line_up=line_up, seed=1000 * high + low)
        return line_up

    def _arrived(self, army: Army, absent: Mapping[str, Absence]) -> Army:
        if army.at != self.place.id:
            behind = army.at or army.behind
            army = replace(army, at=self.place.id, behind=behind, way=(), along=Fraction())
        self.table.keep(army)
        self.table.learn(army)
        for why in Absence:
            if names := tuple(each.name for each in army.members if absent.get(each.id) is why):
                self.table.record(SatOut(army.who, names, why))
        return army

    def drawn_up(self, line_up: LineUp) -> Played:
        war, place = self.table.war, self.place
        first, extent = drawn_up_with_extent(war, line_up, self.battle.day, self.table.staff.library)
        if extent and place.field is line_up.place.field:
            self.table.amend(places=war.places | {place.id: replace(place, extent=extent)})
        return Played(first, first, (), self.table.roll)

    def unfought(self) -> BattleResult:
        """Return the result of a battle in which nothing has happened."""
        members = ((army.side, each) for army in self.armies for each in army.members)
        return BattleResult({m.id: (side, m) for side, m in members if not isinstance(m, Troop) or m.groups})

    def result(self) -> BattleResult:
        """Return what the battle did as far as it was played, with the war's names for the sides."""
        if not self.played or not (line_up := self.battle.line_up):
            return self.unfought()
        own = {member.id: army.side for army in self.armies for member in army.members}
        result, members = result_of(self.played, self.table.staff.library, together(self.armies)), {}
        for key, (side, member) in result.members.items():
            was = own.get(result.split_from.get(key, key), "")
            stayed = side in sides_in_the_battle(line_up, [was])
            members[key] = was if stayed else side_in_the_war(line_up, side), member
        if isinstance(self.played.last, GridBattle):
            self._take_in_sides(self.played.last)
        return replace(result, members=members)

    def _take_in_sides(self, battle: GridBattle) -> None:
        """Add to the war each side that joined the battle, with the allies that it had there."""
        war = self.table.war
        if new := {key: side for key, side in battle.sides.items() if key not in war.sides}:
            allied = [*war.alliances, *(allies for allies in battle.alliances if new.keys() & allies)]
            self.table.amend(sides=war.sides | new, alliances=merge_alliances(allied, war.sides | new))

    def close(self, result: BattleResult, winner: str, why: Why | None = None) -> None:
        line_up, shares = self.battle.line_up, {}
        if why is Why.AHEAD and line_up and self.played:
            shares = shares_lost(line_up, self.played.last)
        if not (self.played or why):
            # There is nothing to look at afterwards.
            line_up = None
        decided = replace(self.battle, winner=winner, why=why, line_up=line_up)
        armies = [
            army if army.secret and self._stayed_away(army) else army.discovered() for army in self.armies
        ]
        enter(self.table, decided, armies, result, shares)

    def _stayed_away(self, army: Army) -> bool:
        """Return whether the battle was over before any of an army that was called to it came."""
        if self.battle.way is Way.TOLD or not self.played:
            return self.battle.way is Way.WITHDRAWN
        waiting = yet_to_come(self.played.last)
        return all(troop.id in waiting for troop in army.units if not troop.is_remnant)


def fight(table: WarTable, order: orders.Fight) -> None:
    meeting = _Meeting(table, order.at, Way.FOUGHT)
    if meeting.battle.line_up:
        raise Refusal(f"{meeting.battle.name} is being fought already", final=True)
    # A battle that cannot be drawn up is refused now.
    meeting.drawn_up(meeting.join(order))
    table.amend(battles=table.war.battles | {meeting.battle.id: meeting.battle})
    table.record(BattleJoined(meeting.place.who, meeting.battle.name))


def settle(table: WarTable, order: orders.Settle) -> None:
    meeting = _Meeting(table, order.at, Way.SETTLED)
    if meeting.played:
        meeting.battle = replace(meeting.battle, begun_as=(meeting.battle.key, meeting.step))
    line_up = meeting.join(order)
    so_far = meeting.played or meeting.drawn_up(line_up)
    meeting.played = table.staff.play_out(line_up.place.mode, so_far, meeting.battle.seed)
    meeting.close(meeting.result(), *leader_of(line_up, meeting.played.last))


def enter_result(table: WarTable, order: orders.Result) -> None:
    if not table.war.unfinished((place := table.place(order.at)).id):
        raise Refusal(f"No battle is being fought at {place.name}", final=True)
    meeting = _Meeting(table, order.at, Way.FOUGHT, order.words)
    winner, why = "", Why.RULING
    if meeting.played and meeting.played.steps and meeting.battle.line_up:
        winner, why = leader_of(meeting.battle.line_up, meeting.played.last)
    if order.winner:
        named = meeting.side(order.winner)
        winner, why = named, why if winner in table.war.camp_of(named) else Why.RULING
    if not winner:
        raise Refusal(f"{meeting.battle.name} has not been played, so name its winner", final=True)
    result = meeting.result()
    if order.units or order.heroes or order.machines or order.abandoned:
        stated = with_typed_losses(table, meeting.unfought(), order)
        result = laid_over(stated, result) if meeting.played and meeting.played.steps else stated
    meeting.close(result, winner, why)


def tell(table: WarTable, order: orders.Tell) -> None:
    meeting = _Meeting(table, order.at, Way.TOLD, order.words)
    lost = {meeting.side(side): percent for side, percent in order.losses.items()}
    taken = {meeting.side(side): percent for side, percent in order.captured.items()}
    losses = {side: (lost.get(side, 0), taken.get(side, 0)) for side in (*lost, *taken)}
    for side, percents in losses.items():
        if sum(percents) > 100:
            raise BadInput(f"{table.war.sides[side].name} cannot lose more than 100%")
    meeting.close(with_percent_losses(meeting.result(), losses), meeting.side(order.winner))


def withdraw(table: WarTable, order: orders.Withdraw) -> None:
    meeting = _Meeting(table, order.at, Way.WITHDRAWN, order.words)
    camp = table.war.camp_of(meeting.side(order.side))
    open_road = all(refuge_of(table.war, army) for army in meeting.armies if army.side in camp)
    table.require(open_road, "No road is open to them, so they would surrender")
    meeting.close(meeting.result(), next(army.side for army in meeting.armies if army.side not in camp))
