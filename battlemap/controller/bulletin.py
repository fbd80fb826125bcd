"""All that the players' screen says at one moment. Each part is worked out from what they may know."""

from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from battlemap.controller.controller import Controller, Waiting
from battlemap.controller.storybook import Storybook
from battlemap.narration import recaps
from battlemap.narration.recaps import Sentence
from battlemap.narration.story import StoryLine
from battlemap.rules.core.dice import dice_text
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.odds import percent
from battlemap.rules.core.questions import CHECK, Answer, Choice, Question, Roll, Unanswered
from battlemap.rules.core.schema import Order
from battlemap.rules.core.views import Hand, PlayersView, Preview, Sight


class Prompt(NamedTuple):
    """A roll that a player is asked for: "Ana", "d20", "d20", "11 or more on the die hits"."""

    who: str
    dice: str
    roll: str
    detail: str


class Ending(NamedTuple):
    """How the battle ended, what each PC did, and what it cost."""

    title: str
    why: str
    # Each PC's id, and what they did.
    deeds: tuple[tuple[str, str], ...]
    cost: tuple[Sentence, ...]


@dataclass(frozen=True)
class Bulletin:
    view: PlayersView
    news: tuple[StoryLine, ...] = ()
    # What befell those whose turn it is since their last; and the summary of the round that has just ended.
    since: tuple[Sentence, ...] = ()
    summary: tuple[Sentence, ...] = ()
    hand: Hand | None = None
    prompt: Prompt | None = None
    ending: Ending | None = None
    # Such as "Replay".
    badge: str = ""

    def after(self, earlier: "Bulletin") -> "Bulletin":
        """Return this bulletin, with the earlier one's turn card if nothing visible has changed."""
        # So while an unseen unit has its turn, the one before seems to go on.
        if self.hand or (self.view, self.news, self.badge) != (earlier.view, earlier.news, earlier.badge):
            return self
        return replace(self, hand=earlier.hand, since=earlier.since, summary=earlier.summary)


def past_bulletin(book: Storybook, position: int, badge: str = "") -> Bulletin:
    """Return the players' screen at a past position, which has no turn card and no prompt."""
    view = book.chronicle.players_view(position)
    try:
        summary = recaps.summary(book.round_before(position), view.sides)
        ending = ending_of(book, view, position)
        return Bulletin(view, book.latest(position), summary=tuple(summary), ending=ending, badge=badge)
    except BadInput:
        # The GM's log says that a step is damaged.
        return Bulletin(view, badge=badge)


def bulletin(controller: Controller, book: Storybook) -> Bulletin:
    """Return the players' screen for the battle as it stands. `book` must be the players'."""
    position = book.chronicle.last
    shown = past_bulletin(book, position)
    if book.chronicle.is_amid_edits:
        return shown
    if hand := controller.presenter.hand(controller.state, controller.audience):
        with suppress(BadInput):
            since = recaps.what_happened_to(book.since(position, hand.pieces, hand.acting), hand.pieces)
            shown = replace(shown, hand=hand, since=tuple(since))
    if controller.waiting:
        return replace(shown, prompt=_prompt(controller, controller.waiting, shown.view))
    return shown


def ending_of(book: Storybook, sight: Sight, position: int) -> Ending | None:
    """Return how the battle ended, or None if it has not ended by this position."""
    if not sight.ended:
        return None
    lines = [each.line for each in book.whole() if each.position <= position]
    won = next((line.lead for line in reversed(lines) if line.ends_the_battle), None)
    if not won:
        return None
    deeds = tuple((each.id, recaps.deeds_of(lines, each)) for each in sight.party)
    return Ending(won.title, won.note, deeds, tuple(recaps.cost(lines, sight.sides, sight.standings)))


def _next_question(
    controller: Controller, state: Any, order: Order, answers: list[tuple[str, Answer]]
) -> Question | None:
    """Return what the order asks next in this state, given these questions' titles and answers."""

    def answer(question: Question) -> Answer:
        for place, (title, given) in enumerate(answers):
            if title == question.title:
                question.check(given)
                return answers.pop(place)[1]
        raise Unanswered(question)

    try:
        controller.system.table(state, order, answer).run()
    except Unanswered as stop:
        return stop.question
    except (Refusal, BadInput):
        pass
    return None


def _prompt(controller: Controller, waiting: Waiting, view: PlayersView) -> Prompt | None:
    """Return the waiting roll as the players may see it, or None if it is secret."""
    # The order is run again without the secrets. A roll that it then does not ask for is a secret one.
    asked = waiting.question
    known = controller.presenter.known(controller.state, controller.audience, waiting.order)
    if not known or asked.unit not in view.pieces - view.veiled:
        return None
    answers = list(zip(waiting.answered, waiting.answers, strict=True))
    roll = _next_question(controller, known, waiting.order, answers)
    if isinstance(asked, Choice):
        same = isinstance(roll, Choice) and (roll.rolled, roll.unit) == (asked.rolled, asked.unit)
        player = known.everyone[asked.unit].player if same and asked.rolled else ""
        return Prompt(player, "d20", f"a {asked.rolled}", asked.detail) if player else None
    identity = attrgetter("title", "dice", "unit")
    if not isinstance(roll, Roll) or identity(roll) != identity(asked):
        return None
    roller, check = known.everyone[roll.unit], roll.purpose[:1] == (CHECK,)
    told = roll.needed is not None and (check or not view.veiled)
    verb = "passes" if check else "succeeds" if roll.purpose else "hits"
    mark = f"{roll.needed} or more {roll.on_the_dice} {verb}"
    if told and roll.chance() in (0, 1):
        mark = "It cannot fail" if roll.chance() else "It cannot succeed"
    # The detail of a roll with a bonus is a sum, which a player would work out and call.
    about = mark if told else "" if view.veiled or roll.bonus else roll.detail
    added = f"The app adds the {signed(roll.bonus)}" if roll.bonus else ""
    cause = controller.presenter.cause_of_roll(waiting.events, view)
    title = roll.title if cause in roll.title else f"{cause}: {roll.title}"
    detail = [title, about, added, "Call out each die" if roll.face_band else ""]
    who = roller.player or roller.short_name
    return Prompt(who, dice_text(roll.dice), roll.wanted, " · ".join(filter(None, detail)))


def preview(controller: Controller, shown: Bulletin, order: Order) -> Preview | None:
    """Return the preview of an order for a player's own piece, with its chance if they may know that."""
    known = controller.presenter.known(controller.state, controller.audience, order) if shown.hand else None
    seen = known and controller.presenter.preview(known, controller.audience, order)
    if not seen or not shown.hand or seen.actor not in shown.hand.acting:
        return None
    roll = _next_question(controller, known, order, []) if seen.target and not shown.view.veiled else None
    if isinstance(roll, Roll) and roll.unit == seen.actor and (chance := roll.chance()) is not None:
        return replace(seen, labels=(*seen.labels, (seen.target, f"{percent(chance)} chance")))
    return seen
