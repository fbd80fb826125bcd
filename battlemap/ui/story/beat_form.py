"""The form in which a beat is written."""

from typing import Any

from PySide6.QtWidgets import QListWidget, QWidget

from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.story.beats import BeatRules
from battlemap.rules.core.story.model import Beat
from battlemap.rules.core.story.sentences import order_text
from battlemap.rules.core.story.specs import BeatEntry, written_condition
from battlemap.rules.core.system import Json
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.story.corner import StoryCorner
from battlemap.ui.story.picture_field import PictureField
from battlemap.ui.story.sentence import Sentence
from battlemap.ui.widgets.basics import Button, side_by_side
from battlemap.ui.widgets.forms import Form, Values


class BeatForm(Form):
    def __init__(
        self, workshop: Workshop, story: BeatRules[Any], corner: StoryCorner, beat: Beat | None
    ) -> None:
        super().__init__(
            workshop.canvas,
            "A beat",
            "You are asked when it comes due, and the players see nothing until you play it.",
        )
        self._workshop, self._story, self._corner, self._beat = workshop, story, corner, beat
        was = beat or Beat("", "")
        self.orders: list[Json] = list(was.orders)
        self.derive(BeatEntry, was)
        self.field("title", hint="such as Riders at dawn")
        self.sentences = [
            Sentence(workshop, story, given, "nothing else" if number else "I say so")
            for number, given in enumerate([*was.when, None, None][: max(2, len(was.when) + 1)])
        ]
        for number, sentence in enumerate(self.sentences):
            self.place(sentence, "Or when" if number else "When")
        self.field("read", "Read aloud")
        self.field("notes", "Your notes")
        self.picture = PictureField(
            workshop.pictures.for_handout, workshop.battle.story.pictures.get(was.picture)
        )
        self.place(self.picture, "Show")
        self.list = QListWidget()
        self.list.setFixedHeight(84)
        self.list.setAccessibleName("Its orders")
        self.record = Button("Record by doing…", self._record, icon="play")
        take_out = Button("Take the marked order out", self._take_out, tone="flat")
        side_by_side(buttons := QWidget(), self.record, take_out).addStretch()
        self.place(self.list, "Then")
        self.place(buttons, " ")
        self.field("ask", "Ask me before it is played")
        if beat:
            self.check("remove", "Remove this beat")
        self.setMinimumWidth(720)
        self._list_orders()
        self.offer("Apply", self._apply)

    def _list_orders(self) -> None:
        cast = self._story.cast(self._workshop.battle)
        self.list.clear()
        self.list.addItems([order_text(order, cast) for order in self.orders])

    def _take_out(self) -> None:
        if self.list.currentRow() >= 0:
            del self.orders[self.list.currentRow()]
        self._list_orders()

    def _record(self) -> None:
        def done(orders: list[Json]) -> None:
            self.orders += orders
            self._list_orders()
            self.show()
            self.activateWindow()

        if reason := "Finish the recording first" if self._corner.recording else self._workshop.game.busy():
            self.complain(reason)
        else:
            self.hide()
            self._corner.record(done)

    def _apply(self, values: Values) -> None:
        game, story = self._workshop.game, self._workshop.battle.story
        if self._beat and values.pop("remove"):
            game.submit("remove-beat", id=self._beat.id)
            return
        conditions = filter(None, map(Sentence.condition, self.sentences))
        when = [written_condition(each, self._story.period) for each in conditions]
        key = self._beat.id if self._beat else fresh_id(values["title"] or "beat", story.beats)
        game.submit(
            "write-beat",
            beat=values | {"id": key, "when": when, "do": self.orders, "picture": self.picture.picture},
        )
