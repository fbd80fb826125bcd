"""The battle report: what was at stake, a picture and a paragraph a round, the deeds and the cost."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from math import ceil

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from PySide6.QtGui import QImage

from battlemap.controller.bulletin import ending_of
from battlemap.controller.chronicle import Chapter, Chronicle
from battlemap.controller.storybook import Dated, Storybook
from battlemap.export.chart import Series, strength_chart
from battlemap.export.picture import Snapshot
from battlemap.export.surfaces import encoded
from battlemap.narration import recaps
from battlemap.narration.common import BEAT, HANDOUT
from battlemap.narration.log import LogEntry, Weight
from battlemap.narration.recaps import Sentence
from battlemap.narration.story import StoryLine
from battlemap.resources import ASSETS
from battlemap.rules.core.names import listing
from battlemap.rules.core.odds import finish
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Companion, Ledger, Sight, Span

MOST_PICTURES = 40


class Address(str):
    """A picture as a data address, which is not the user's text and needs no escaping."""


@dataclass(frozen=True)
class Part:
    title: str
    picture: str
    entries: list[LogEntry]
    paragraph: Sequence[Sentence] = ()

    @property
    def quoted(self) -> list[LogEntry]:
        """The entries that were read aloud, and in the GM's version the beats' notes."""
        return [each for each in self.entries if each.icon in (BEAT, HANDOUT) and each.note]


def compile_report(
    chronicle: Chronicle, width: int, most_pictures: int = MOST_PICTURES
) -> Generator[float, None, Json]:
    """Gather what a report's template shows, yielding the share that is done."""
    now = chronicle.sight()
    last = Snapshot(now, width)
    picture, chapters = _data_address(last.image(), "jpeg"), list[Chapter]()
    for chapter in chronicle.chapters():
        # The set-up may hold what was only being prepared, and the first round shows the same field.
        if chapter.position:
            chapters.append(chapter)
        yield 0.3 * chapter.position / max(1, chronicle.last)
    book = Storybook(chronicle)
    news = list(book.whole())
    parts, every = [], ceil(len(chapters) / most_pictures)
    for number, chapter in enumerate(chapters):
        shot = None if number % every else Snapshot(chapter.sight, width, scene=last.scene).image()
        told = _paragraph([each.line for each in news if each.round == chapter.sight.round], now)
        parts.append(
            Part(chapter.sight.chapter, _data_address(shot, "jpeg") if shot else "", chapter.entries, told)
        )
        yield 0.3 + 0.7 * number / len(chapters)
    presenter = chronicle.presenter
    labels = [*(part.title for part in parts), "End" if now.ended else "Now"]
    series = _series([*(chapter.sight for chapter in chapters), now])
    chart = _data_address(strength_chart(labels, series, width), "png") if series and parts else ""
    rows = tuple((label, *(values[n] for values in series.values())) for n, label in enumerate(labels))
    lines, ending = [each.line for each in news], ending_of(book, now, chronicle.last)
    battles = []
    for held, steps, outcome in chronicle.inner_battles():
        battles.append((held, steps and finish(compile_report(steps, width, most_pictures=1)), outcome))
        yield 1.0
    return {
        "sight": now,
        "for_players": chronicle.for_players,
        "picture": picture,
        "chart": chart,
        "strengths": Ledger(("At the start of", *(side.name for side in series)), rows),
        "moments": [(part.title, each) for part in parts for each in part.entries if each.importance.is_big],
        "losses": presenter.ledger(now),
        "parts": parts,
        "stakes": _stakes(chapters[0].sight if chapters else now, now),
        "turning_points": [
            (f"{presenter.chapter} {each.round}", each.line.spans) for each in _turning_points(news)
        ],
        "deeds": [(_pc_caption(each), recaps.deeds_of(lines, each)) for each in now.party],
        "cost": recaps.cost(lines, now.sides, now.standings),
        "why": ending.why if ending else "",
        "battles": battles,
    }


def _pc_caption(pc: Companion) -> str:
    notes = ", ".join(filter(None, (pc.player, pc.line.lower() if pc.down else "")))
    return f"{pc.name} ({notes})" if notes else pc.name


def _stakes(first: Sight, last: Sight) -> list[str]:
    """Return the opening sentences: who took the field, and what they fought for."""
    hosts = [
        f"{each.side.name} took the field, {each.count} strong" for each in first.standings if each.count
    ]
    names = {each.id: each.name for each in (*first.party, *last.party)}
    party = [f"This is the story of {listing(names.values())}"] if names else []
    return [f"{each}." for each in (*hosts, *party, *(first.goals or last.goals))]


def _prominence(line: StoryLine) -> tuple[bool, int]:
    return line.weight is Weight.HEADLINE, sum(loss.amount for loss in line.losses if loss.of == recaps.BR)


def _paragraph(lines: list[StoryLine], sight: Sight) -> list[Sentence]:
    """Tell a round in sentences: its headlines, the party's doings, the hardest blows and the cost."""
    party = {each.id for each in sight.party}

    def worth(line: StoryLine) -> tuple[bool, bool, int]:
        big, harm = _prominence(line)
        return big, not party.isdisjoint(line.doers) and bool(harm or line.feats), harm

    lines = [line for line in lines if not (line.icon in (BEAT, HANDOUT) and line.lead.note)]
    ranked = sorted((line for line in lines if any(worth(line))), key=worth, reverse=True) or lines[:3]
    told = {id(line) for line in ranked[: max(6, min(12, sum(worth(line)[0] for line in lines)))]}
    sentences = [(*line.spans, Span(".")) for line in lines if id(line) in told]
    return [*sentences, *recaps.cost(lines, sight.sides)] or [(Span("No blow was struck."),)]


def _turning_points(news: list[Dated]) -> list[Dated]:
    """Choose up to seven headlines: the decisive, and then the first of each kind before the tenth rout."""

    def kind(each: Dated) -> object:
        return each.line.fates[-1].what if each.line.fates else each.line.icon

    big = [each for each in news if each.line.weight is Weight.HEADLINE]
    seen, ranks = Counter[object](), []
    for place, each in enumerate(big):
        seen[kind(each)] += 1
        ranks.append((0 if each.line.decisive else seen[kind(each)], place))
    return [big[place] for place in sorted(place for _, place in sorted(ranks)[:7])]


def _series(sights: list[Sight]) -> Series:
    """Return each side's strength at each of the sights."""
    known = [{each.side.id: each.strength[0] for each in s.standings if each.strength} for s in sights]
    sides = {key: side for sight in sights for key, side in sight.sides.items()}
    return {
        side: [each.get(key) for each in known]
        for key, side in sides.items()
        if any(key in each for each in known)
    }


def _data_address(image: QImage, kind: str) -> str:
    return Address(f"data:image/{kind};base64,{b64encode(encoded(image, kind.encode())).decode()}")


def markdown_text(value: object) -> str:
    """Escape the punctuation that Markdown could take for markup. A picture's address is left alone."""
    if isinstance(value, Address):
        return value
    text = " ".join(str("" if value is None else value).split())
    return re.sub(r"[\\`*_\[\]<>|&~#$@]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def render(report: Json, suffix: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(ASSETS / "reports"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Whatever is put into the Markdown is escaped there, as autoescape does for the HTML.
        finalize=markdown_text if suffix == "md" else lambda value: "" if value is None else value,
    )
    return environment.get_template(f"report.{suffix}").render(report, text_of=recaps.text_of)
