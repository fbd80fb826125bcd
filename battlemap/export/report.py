"""The battle report: a picture a round, the sides' strengths, turning points and losses, in one file."""

import re
from base64 import b64encode
from collections.abc import Generator
from dataclasses import dataclass
from math import ceil

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from PySide6.QtGui import QImage

from battlemap.controller.chronicle import Chapter, Chronicle
from battlemap.export.chart import Series, strength_chart
from battlemap.export.picture import Snapshot
from battlemap.export.surfaces import encoded
from battlemap.narration.log import LogEntry
from battlemap.resources import ASSETS
from battlemap.rules.core.views import Ledger, Sight

MOST_PICTURES = 40


class Address(str):
    """A picture as a data address, which is not the user's text and needs no escaping."""


@dataclass(frozen=True)
class Part:
    title: str
    picture: str
    entries: list[LogEntry]


@dataclass(frozen=True)
class Report:
    sight: Sight
    for_players: bool
    picture: str
    chart: str
    strengths: Ledger
    moments: list[tuple[str, LogEntry]]
    losses: Ledger
    parts: list[Part]


def compile_report(chronicle: Chronicle, width: int) -> Generator[float, None, Report]:
    """Yields the share that is done."""
    now = chronicle.sight()
    last = Snapshot(now, width)
    picture, chapters = _address(last.image(), "jpeg"), list[Chapter]()
    for chapter in chronicle.chapters():
        # The set-up may hold what was only being prepared, and the first round shows the same field.
        if chapter.position:
            chapters.append(chapter)
        yield 0.3 * chapter.position / max(1, chronicle.last)
    parts, every = [], ceil(len(chapters) / MOST_PICTURES)
    for number, chapter in enumerate(chapters):
        shot = None if number % every else Snapshot(chapter.sight, width, scene=last.scene).image()
        parts.append(Part(chapter.sight.chapter, _address(shot, "jpeg") if shot else "", chapter.entries))
        yield 0.3 + 0.7 * number / len(chapters)
    teller = chronicle.teller
    moments = [(part.title, entry) for part in parts for entry in part.entries if teller.is_big(entry)]
    labels = [*(part.title for part in parts), "End" if now.ended else "Now"]
    series = _series([*(chapter.sight for chapter in chapters), now])
    chart = _address(strength_chart(labels, series, width), "png") if series and parts else ""
    rows = tuple((label, *(values[n] for values in series.values())) for n, label in enumerate(labels))
    strengths = Ledger(("At the start of", *(side.name for side in series)), rows)
    return Report(now, chronicle.for_players, picture, chart, strengths, moments, teller.ledger(now), parts)


def _series(sights: list[Sight]) -> Series:
    known = [{each.side.id: each.strength[0] for each in s.standings if each.strength} for s in sights]
    sides = {key: side for sight in sights for key, side in sight.sides.items()}
    return {
        side: [each.get(key) for each in known]
        for key, side in sides.items()
        if any(key in each for each in known)
    }


def _address(image: QImage, kind: str) -> str:
    return Address(f"data:image/{kind};base64,{b64encode(encoded(image, kind.encode())).decode()}")


def markdown_text(value: object) -> str:
    """CommonMark lets a backslash make any ASCII punctuation plain. Only what could be markup gets one."""
    if isinstance(value, Address):
        return value
    text = " ".join(str("" if value is None else value).split())
    return re.sub(r"[\\`*_\[\]<>|&~#$@]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def render(report: Report, suffix: str) -> str:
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
    return environment.get_template(f"report.{suffix}").render(vars(report))
