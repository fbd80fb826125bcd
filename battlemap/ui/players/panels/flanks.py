"""Down the two edges: what a player can do and what has happened, the party, and the scene in play."""

from collections.abc import Iterator
from math import ceil

from PySide6.QtCore import QPointF, QRectF

from battlemap.controller.bulletin import Bulletin
from battlemap.drawing.ink import Ink, width_of
from battlemap.drawing.palette import GOLD, NIGHT
from battlemap.drawing.tokens import paint_chip
from battlemap.rules.core.names import listing
from battlemap.rules.core.views import Sight, Spotlight
from battlemap.ui.players.panels.plates import (
    DARK,
    PAD,
    SMALLEST,
    Looks,
    Plate,
    Words,
    column,
    heading,
    illustrated,
    runs_of,
    words,
)

_EMBER = "#F3CD98"


def card(shown: Bulletin, room: QRectF) -> Plate | None:
    """Make the plate that says whose turn it is, and what they can do."""
    if not (hand := shown.hand):
        return None
    whose = f"{listing(hand.players)}: your turn" if hand.players else "Your turn"
    texts = [
        words(whose, GOLD, style="bold", gap=4),
        words(hand.title, size=34, style="bold", gap=2),
        words(hand.figures, DARK.muted, gap=12),
    ]
    return column(texts + [words(option, gap=6) for option in hand.options], room, GOLD)


def recap(shown: Bulletin, room: QRectF) -> Plate | None:
    """Make the plate that says what happened since a player's turn, or in the last round."""
    last = f"Last {shown.view.chapter.split()[0]}"
    title, told = ("Since your turn", shown.since) if shown.hand else (last, shown.summary)
    texts = [heading(title), *(Words(runs_of(shown.view, each), 26) for each in told[:4])]
    return column(texts, room) if told else None


def goals(view: Sight, room: QRectF) -> Plate | None:
    texts = [words(goal, GOLD) for goal in view.goals]
    return column(texts + [words(score, style="bold") for score in view.scores], room)


def party(view: Sight, looks: Looks, room: QRectF) -> Plate | None:
    """Make the plate that lists the PCs. Many PCs get less room each, and then two columns."""
    members = view.party
    if not members or room.height() < 120:
        return None
    across = 1 if len(members) * 64 + PAD <= room.height() else 2
    members = members[: across * int((room.height() - PAD) // 64)]
    rows = ceil(len(members) / across)
    pitch = min(96, (room.height() - PAD) / rows)
    size = min(66, pitch - 14)
    named = [(each.name, f"  {each.player}" if each.player else "") for each in members]
    longest = max(width_of(name, 26, "bold") + width_of(player, SMALLEST) for name, player in named)
    longest = max(longest, *(width_of(each.line, SMALLEST) for each in members))
    wide = min(room.width() if across == 1 else room.width() * 0.75, max(260, longest + size + 50))
    rect = QRectF(room.right() - wide * across, room.top(), wide * across, rows * pitch + PAD)
    chips = [looks.get(each.id) for each in members]

    def paint(ink: Ink) -> None:
        for place, (member, chip) in enumerate(zip(members, chips, strict=True)):
            left = rect.left() + wide * (place // rows) + 16
            y = rect.top() + PAD / 2 + pitch * (place % rows + 0.5)
            centre, x, space = QPointF(left + size / 2, y), left + size + 14, wide - size - 46
            if chip:
                paint_chip(ink, chip, centre, size)
            else:
                ink.disc(centre, size / 2, DARK.faint if member.down else GOLD)
                ink.centred(member.name[:1].upper(), centre, 30, NIGHT)
            lift = 0 if member.health is None else 5
            name = member.name if width_of(member.name, 26, "bold") <= space else member.name.split()[0]
            taken = ink.text(name, x, y - 14 - lift, 26, DARK.text, "bold", room=space)
            if taken + width_of(named[place][1], SMALLEST) <= space:
                ink.text(named[place][1], x + taken, y - 14 - lift, SMALLEST, GOLD)
            ink.text(
                member.line, x, y + 14 - lift, SMALLEST, DARK.bad if member.down else DARK.muted, room=space
            )
            if member.health is not None:
                colour = DARK.good if member.health > 0.5 else GOLD if member.health > 0.25 else DARK.bad
                ink.bar(QRectF(x, y + 24, space, min(9, pitch / 13)), member.health, colour, DARK.line)

    return Plate(rect, (members, chips), paint)


def _scene(event: Spotlight, size: int) -> Iterator[Words]:
    yield words(event.heading, _EMBER, style="bold", gap=4)
    yield words(event.title, "#FFFFFF", 20 + size, "serif")
    if not event.consequences or size > 30:
        yield words(event.scene, size=size, style="italic", gap=14)
    if event.counters:
        yield words("  ·  ".join(event.counters), "#FFFFFF", 36, "bold", 12)
    if event.cast and not event.consequences:
        yield words(listing(event.cast), GOLD, 28, "bold", 12)
    if event.skills and not event.consequences:
        yield Words((("Test  ", DARK.muted, False), (event.skills, DARK.text, False)), gap=12)
    for name, colour, tally in (
        ("Successes", DARK.good, event.successes),
        ("Failures", DARK.bad, event.failures),
    ):
        if tally:
            count, needed = min(tally), tally[1]
            pips = (("●" * count, colour, False), ("●" * (needed - count), DARK.line, False))
            yield Words(
                ((f"{name} {tally[0]} of {needed}  ", colour, True), *(pips if needed <= 12 else ())), 28
            )
    for who, what in event.consequences:
        yield Words(((f"{who}  ", GOLD, True), (what, DARK.text, False)))


def scene(event: Spotlight, room: QRectF) -> Plate | None:
    """Make the plate of the scene in play, in the largest letters that let it all fit."""
    most = room.height() * (0.62 if event.picture else 1) - 2 * PAD
    for size in (40, 34, 30, 27):
        texts = list(_scene(event, size))
        if (high := sum(each.height(room.width() - 2 * PAD) for each in texts)) <= most:
            break
    return illustrated(texts, event.picture, room.height() - high - 3 * PAD, room, "#C4500F")
