"""The party's table as a form, in a battle of either mode or in a war."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from battlemap.rules.armies.party.seat import Seat
from battlemap.rules.armies.party.seating import Seating
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, names_of
from battlemap.ui.command_ids import PARTY
from battlemap.ui.party import kept
from battlemap.ui.party.table import PartyTable
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.forms import Form, Values

_INTRO = "Each player has a row. A name alone gives a player a unit with no hero, or one more unit."


class PartyForm(Form):
    def __init__(self, controls: PlayControls) -> None:
        super().__init__(controls.canvas, "The party", _INTRO)
        self._game, self._controls = controls.game, controls
        now = self._seating()
        if not now.sides:
            self.close()
            raise BadInput("The party needs a side to fight for. Add one first")
        self._before = now.seats()
        self.table = PartyTable(self._before)
        self._side_at_first = next(
            side
            for side in (*self._game.controller.audience.sides, *now.sides_played(), *now.sides)
            if side in now.sides
        )
        if len(now.sides) > 1:
            self.choice("side", "They fight for", names_of(now.sides), self._side_at_first)
            self.on_change("side", self._offer_companies)
        self.place(self.table)
        self._offer_companies()
        try:
            self.table.add(() if self._before else kept.seats())
        except BadInput as error:
            self.table.complain(str(error))
        self._offered = list(self.table.rows)
        self.setMinimumWidth(780)
        self.table.changed.connect(self.adjustSize)
        self.offer("Apply", self._apply)
        self.table.setFocus()

    def _seating(self) -> Seating:
        controller = self._game.controller
        assert self._controls.seating
        return self._controls.seating(controller.state, controller.library)

    @property
    def _side(self) -> str:
        return str(self.values().get("side", self._side_at_first))

    def _offer_companies(self) -> None:
        side, seating = self._side, self._seating()
        ours = {key: each.name for key, each in seating.companies.items() if each.side == side}
        sides = self._game.controller.state.sides
        self.table.set_companies(
            ours
            | {
                key: f"{each.name} ({sides[each.side].name})"
                for key, each in seating.companies.items()
                if key not in ours
            }
        )

    def _apply(self, _: Values) -> None:
        self._game.require_free()
        seats, seating = self.table.seats(), self._seating()
        if seating.seats() != self._before:
            raise BadInput("the party has changed since this was opened. Cancel, and open it again")
        position = self._game.controller.position
        if orders := seating.orders([seat.among(seating.companies) for seat in seats], self._side):
            self._game.submit_all(orders)
        self._mark_their_side(stepped=self._game.controller.position != position)
        try:
            self._keep(seats)
        except BadInput as error:
            self._game.complain(str(error))

    def _keep(self, seats: Sequence[Seat]) -> None:
        """Bring the library's party up to date. Heroes who came with the battle do not join it."""
        mine = {fold(seat.name) for seat in kept.seats(away_too=True)}
        before = [replace(seat, company=None) for seat in self._before]
        touched = {
            fold(seat.name)
            for seat in seats
            if replace(seat, company=None) not in before
            if not seat.hero or any(fold(s.name) in mine for s in self._offered if s.hero == seat.hero)
        }
        now = self._seating().seats()
        gone = {fold(seat.name) for seat in self._offered} - {fold(seat.name) for seat in now}
        kept.update((seat for seat in now if fold(seat.name) in touched), gone)

    def _mark_their_side(self, *, stepped: bool) -> None:
        """Show the players what their side knows, unless some of them are its enemies."""
        controller, side = self._game.controller, self._side
        whole, played = controller.outermost, self._seating().sides_played()
        if side not in whole.state.sides or side not in played:
            return
        alliances = getattr(controller.state, "alliances", ())
        allies = next((each for each in alliances if side in each), (side,))
        if not set(played) <= set(allies) or (whole.audience.sides and side == self._side_at_first):
            return
        if stepped:
            controller.mark_with_the_last_step((side,))
        else:
            controller.set_audience(replace(whole.audience, sides=(side,)))


def party_commands(controls: PlayControls) -> list[Command]:
    tip, ask = "The players, their heroes and companies, and who rolls", partial(PartyForm, controls)
    command = Command("Battle/set-up", PARTY, "The party…", ask, "Ctrl+Shift+P", tip, icon="hero")
    return [command] if controls.seating else []
