"""Many lines of the story in a few: a round's summary, what befell a player's pieces, and a PC's deeds."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from battlemap.narration.story import Loss, StoryLine, listed, plain, spans_of, the
from battlemap.rules.core.events import Who, any_among
from battlemap.rules.core.names import capitalised, counted, listing
from battlemap.rules.core.sides import Side
from battlemap.rules.core.views import Companion, SideStrength, Span

Sentence = tuple[Span, ...]
BR, DAMAGE, HIT_POINTS = "BR", "damage", "hit points"
# A great monster's loss. It is in hit points if `left` is known, and else counts as 1.
WOUND = "wound"
PERISHED, SLAIN = "perished", "was slain"
_MOST_FEATS = 3


def fallen_text(losses: Iterable[Loss]) -> str:
    """Count units' losses in heads or, if no heads are counted, in BR. Blank if there are none."""
    losses = [each for each in losses if each.of == BR]
    return _fallen(sum(each.heads for each in losses), sum(each.amount for each in losses if not each.heads))


def _fallen(heads: int, rating: int) -> str:
    return f"{heads:,}" if heads else f"{rating:,} BR" if rating else ""


def wound_text(losses: Sequence[Loss]) -> str:
    """Return "26 damage" for a great monster's losses, or "a wound" if its figures are not known."""
    return f"{sum(each.amount for each in losses)} damage" if all(e.left for e in losses) else "a wound"


def left_text(losses: Sequence[Loss], joint: str) -> str:
    """Return such as ", who has 152 of 178 hit points left", if a great monster is known to have any."""
    left, whole = losses[-1].left or (0, 0)
    return f"{joint}has {left} of {whole} hit points left" if left else ""


def harm_text(losses: Sequence[Loss]) -> str:
    """Return "lost 14" for a unit, or "took 9 damage" for a great monster, a hero or a machine."""
    if losses[0].of == WOUND:
        return f"took {wound_text(losses)}" if losses[0].left else "was wounded"
    fallen = fallen_text(losses)
    return f"lost {fallen}" if fallen else f"took {sum(each.amount for each in losses)} damage"


def cost(
    lines: Sequence[StoryLine], sides: Mapping[str, Side], standings: Iterable[SideStrength] = ()
) -> list[Sentence]:
    """Say what each side lost, and each great monster. A mode with no casualties counts whole units.

    For a whole battle, give its `standings`, since the lines also count those who fell and were healed.
    """
    losses = [loss for line in lines for loss in line.losses]
    fallen = Counter(fate.who.side for line in lines for fate in line.fates if fate.what == PERISHED)
    units = {side: counted(count, "unit") for side, count in fallen.items() if not losses}
    lost = {key: fallen_text(e for e in losses if e.who.side == key) or units.get(key) for key in sides}
    lost |= {each.side.id: _fallen(*each.lost) for each in standings if each.lost}
    costs = [(side.who, f" lost {lost[key]}") for key, side in sides.items() if lost[key]]
    gone = {fate.who.id for line in lines for fate in line.fates if fate.what in (PERISHED, SLAIN)}
    wounds = [
        [*the(own[0].who), f" {harm_text(own)}{left_text(own, ', and ')}."]
        for key, own in _wounds(losses).items()
        if key not in gone
    ]
    return [spans_of(each) for each in ([[*listed(costs), "."]] if costs else []) + wounds]


def _wounds(losses: Iterable[Loss]) -> dict[str, list[Loss]]:
    """Gather the losses of each great monster."""
    found: dict[str, list[Loss]] = {}
    for loss in losses:
        if loss.of == WOUND:
            found.setdefault(loss.who.id, []).append(loss)
    return found


def summary(lines: Sequence[StoryLine], sides: Mapping[str, Side]) -> list[Sentence]:
    """Sum up a round in sentences to read aloud: what it cost each side, and then who fell."""
    # Of a unit that broke and was then destroyed, only the last is worth telling.
    fates = {fate.who.id or fate.who.name: fate for line in lines for fate in line.fates}
    alike: dict[str, list[Who]] = {}
    for fate in fates.values():
        alike.setdefault(fate.what, []).append(fate.who)
    told = [[*listed([the(who) for who in whos]), f" {what}."] for what, whos in alike.items()]
    return cost(lines, sides) + [spans_of(each) for each in told]


def known_to(lines: Sequence[StoryLine], sides: Collection[str]) -> list[StoryLine]:
    """Return the GM's lines without the losses and fates of pieces that these sides could not see."""
    return [
        replace(
            line,
            losses=tuple(each for each in line.losses if any_among(each.who.known_to, sides)),
            fates=tuple(each for each in line.fates if any_among(each.who.known_to, sides)),
        )
        for line in lines
    ]


def what_happened_to(lines: Sequence[StoryLine], pieces: Collection[str]) -> list[Sentence]:
    """Return a sentence for each of these pieces that was harmed, or met some fate."""
    harm: dict[str, list[Loss]] = {}
    whos: dict[str, Who] = {}
    for loss in (loss for line in lines for loss in line.losses if loss.who.id in pieces and loss.amount):
        harm.setdefault(loss.who.id, []).append(loss)
        whos[loss.who.id] = loss.who
    fates = {fate.who.id: fate for line in lines for fate in line.fates if fate.who.id in pieces}
    told = []
    for key, who in (whos | {key: fate.who for key, fate in fates.items()}).items():
        parts = [_harm(harm[key])] if key in harm else []
        parts += [[fates[key].what]] if key in fates else []
        told.append(spans_of([who, " ", *listed(parts)]))
    return told


def _harm(losses: list[Loss]) -> list[str | Who]:
    """Word one piece's losses, naming the enemy if only one caused them."""
    if losses[0].of in (DAMAGE, WOUND):
        return [harm_text(losses)]
    foes = list({each.by.id: each.by for each in losses if each.by and each.by.id}.values())
    amount = fallen_text(losses) or f"{sum(each.amount for each in losses):,} {losses[0].of}"
    return [f"lost {amount}", *([" to ", *the(foes[0])] if len(foes) == 1 else [])]


def deeds(lines: Sequence[StoryLine], piece: str) -> str:
    """Sum up what a PC did, such as "Felled 112, broke the Raiders and took 14 damage"."""
    own = [line for line in lines if piece in line.doers]
    dealt = [loss for line in own for loss in line.losses if loss.by and loss.by.id == piece]
    weightiest = sorted(
        own, key=lambda line: (not line.fates, -sum(e.amount for e in line.losses if e.of == BR))
    )
    feats = Counter(feat for line in weightiest for feat in line.feats)
    told = [f"felled {felled}"] if (felled := fallen_text(dealt)) else []
    told += [f"dealt {wound_text(each)} to {plain(the(each[0].who))}" for each in _wounds(dealt).values()]
    told += [feat + {1: "", 2: " twice"}.get(n, f" {n} times") for feat, n in [*feats.items()][:_MOST_FEATS]]
    if healed := {who.id: the(who) for line in own for who in line.healed}:
        told.append(f"healed {plain(listed(list(healed.values())))}")
    harm = [loss for line in lines for loss in line.losses if loss.who.id == piece and loss.amount]
    if harm:
        told.append(harm_text(harm))
    return capitalised(listing(told))


def deeds_of(lines: Sequence[StoryLine], pc: Companion) -> str:
    """Tell a PC's deeds for the end of a battle, with a word for one who did nothing of note."""
    return deeds(lines, pc.id) or pc.deeds or ("Was in the battle" if pc.down else "Came through")


def text_of(sentences: Iterable[Sentence]) -> str:
    return " ".join("".join(span.text for span in each) for each in sentences)
