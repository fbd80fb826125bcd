"""From the pieces of an army's text to its entries: which words are the name, the count and the remarks."""

import re
from dataclasses import dataclass, field, replace

from battlemap.rules.armies.lines import counts
from battlemap.rules.armies.lines.asides import holds_troops, require_no_troops
from battlemap.rules.armies.lines.chat import without_chat
from battlemap.rules.armies.lines.counts import Counted, number_alone, starts_with_a_count
from battlemap.rules.armies.lines.layout import JOINING, Piece
from battlemap.rules.armies.lines.lexicon import Lexicon
from battlemap.rules.armies.lines.meaning import WEIGHTS, asides_in, in_full, meaning_of
from battlemap.rules.core.errors import BadInput

_LEAD_IN = re.compile(
    r".{1,60}?['’]s (?=\d)|.{0,60}?\b(?:has|have|consists? of|consisting of|comprising|made up of|fields"
    r"|brings?"
    r"|there are|there is|(?:got|sends?|musters?|is bringing)(?= \d))(?: got)? ",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[\d,.]+ ?(?:hp|ft|feet|gp|xp|ac|br|%|pts|points)(?!\w)", re.IGNORECASE)
# After the count of a named troop, these words add nothing: "Archers - 200 men".
_MEN = re.compile(r"(?<=\d) (?:men|soldiers|troops)$", re.IGNORECASE)
_MOST_PARTS = 24
_SEVERAL = 'it has several numbers. Keep one, or head its column "Count"'
_JOINED = re.compile(rf"(?:\+ ?|w/(?!o\b) ?|(?:{JOINING}|also|with) )(?P<who>.+)", re.IGNORECASE)
_NAMED = re.compile(r"(.+?) (?:named|called) (.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    count: int
    name: str
    # What `count` counts: "heads", "bodies" such as squads, "" for either, or "nothing" if none was given.
    of: str = ""
    # The GM's own name for them, where `name` says what they are.
    called: str = ""
    # Where it stands in the text.
    span: tuple[int, int] = field(default=(0, 0), compare=False)

    def __str__(self) -> str:
        return f"{self.count:,} {self.name[:60]}"


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def knows(self, name: str) -> bool:
        return meaning_of(name, self._lexicon).is_clear

    def is_trimming(self, words: str) -> bool:
        return meaning_of(words, self._lexicon).is_trimming

    def names_a_creature(self, name: str) -> bool:
        meaning = meaning_of(name, self._lexicon)
        return meaning.is_clear and bool(meaning.people or meaning.calling or meaning.machine)

    def added_to(self, entry: Entry, piece: Piece) -> Entry | None:
        """Return the entry with a piece that only says more of it, such as "mounted" or "200 each"."""
        if entry.of == "nothing" and (whole := self._turned_round(entry, piece)):
            return whole
        if len(piece.cells) != 1:
            return None
        words, span = in_full(piece.cells[0], self._lexicon), (entry.span[0], piece.span[1])
        if (each := number_alone(words)) is not None and (entry.of == "bodies" or counts.is_of_each(words)):
            return replace(self._with_count(entry, each, words), span=span)
        if starts_with_a_count(words):
            return None
        meaning = meaning_of(bare := re.sub(r"(?i)^an? ", "", words), self._lexicon)
        if meaning.ladders and not piece.carried:
            return None
        riding = meaning.is_trimming and meaning.subject and meaning.mounted is not None
        if (riding or words.lower() in WEIGHTS) and not piece.carried:
            return replace(entry, name=f"{bare} {entry.name}", span=span)
        linked = f"with {bare}" if piece.carried or meaning.subject else bare
        unknown_gear = piece.carried and bare == words and meaning.unclear and not meaning.is_somebody
        if meaning.is_trimming or unknown_gear or (piece.carried and self.is_trimming(linked)):
            return replace(entry, name=f"{entry.name} {linked}", span=span)
        return None

    def _turned_round(self, entry: Entry, piece: Piece) -> Entry | None:
        """Read a name that is written as in an index: "Infantry, heavy: 200"."""
        found = counts.counted(" ".join(piece.cells))
        words, name = found.name, f"{found.name} {entry.name}"
        if piece.carried or not words or not piece.cells[0].startswith(words) or not self.knows(name):
            return None
        if (
            in_full(words, self._lexicon).lower() in WEIGHTS
            or self._lexicon.term(name)
            or self.is_trimming(words)
        ):
            whole = replace(entry, name=name, span=(entry.span[0], piece.span[1]))
            return self._with_count(whole, found.heads, "") if found.heads is not None else whole
        return None

    def entries(self, piece: Piece) -> tuple[str, list[Entry]]:
        """Return what stands before a piece's entries as their label, and the entries."""
        cells, label = list(piece.cells), ""
        if len(cells) == 1 and (listed := self._counts_after(cells[0])):
            return "", [replace(each, span=piece.span) for each in listed]
        if cells[1:] and self.knows(cells[0]):
            cells[1] = _MEN.sub("", cells[1])
        for cell in cells[:2] if cells and not starts_with_a_count(cells[0]) else cells[:1]:
            counts.require_exact(_LEAD_IN.sub("", cell, count=1))
        if piece.lacks_a_count:
            raise BadInput("this row of the table has no count")
        numbers = [n for n, cell in enumerate(cells) if number_alone(cell) is not None]
        if not cells or len(numbers) == len(cells):
            raise BadInput('say what they are, as in "200 orcs"')
        if len(numbers) > 1:
            raise BadInput(_SEVERAL)
        if numbers:
            entry, rest = self._of_a_table(cells, numbers[0])
        else:
            found = [self._entry(cell) for cell in cells]
            at = max(range(len(cells)), key=lambda n: (self.knows(found[n].name), found[n].of != "nothing"))
            at = next((n for n in range(at) if found[n].of != "nothing"), at)
            if at and not self.knows(found[at].name) and self.knows(cells[0]):
                at = 0
            if at and meaning_of(cells[at - 1], self._lexicon).machine:
                at -= 1
            label, entry, rest = " ".join(cells[:at]), found[at], cells[at + 1 :]
        more = [
            cell for cell in rest if not numbers and starts_with_a_count(cell) and not _FIGURE.match(cell)
        ]
        remarks = [*piece.remarks, *(cell for cell in rest if cell not in more)]
        found = [*self.with_remarks(entry, remarks), *map(self._entry, more)]
        entries = [replace(each, span=piece.span) for one in found for each in self._apart(one)]
        for each in entries:
            for aside in (label, each.called, *asides_in(each.name, self._lexicon)):
                require_no_troops(aside, self._lexicon)
        return label, entries

    def _counts_after(self, text: str) -> list[Entry]:
        """Read entries that only a space stands between, each with its count last: "orcs 200 trolls 5"."""
        parts = re.split(r"(?<=\d) (?=[^\W\d])", text)
        if len(parts) < 2 or starts_with_a_count(text) or not text[-1].isdigit():
            return []
        listed = list(map(self._entry, parts))
        return listed if all(self.knows(each.name) for each in listed) else []

    def _of_a_table(self, cells: list[str], at: int) -> tuple[Entry, list[str]]:
        """Read cells of which one is a count. The name is before it, or else just after it."""
        names, rest = (cells[:at], cells[at + 1 :]) if at else (cells[1:2], cells[2:])
        known = [name for name in names if self.knows(self._entry(name).name)]
        entry = self._entry(known[0] if known else names[-1])
        if entry.of == "" and entry.count not in (1, number_alone(cells[at])) and "x" not in cells[at]:
            raise BadInput(_SEVERAL)
        if known and known[0] != names[0]:
            entry = replace(entry, called=names[0])
        return self._with_count(entry, number_alone(cells[at]) or 0, cells[at]), [*known[1:], *rest]

    def _entry(self, text: str) -> Entry:
        called = ""
        if lead_in := _LEAD_IN.match(text):
            require_no_troops(lead_in[0], self._lexicon)
            text = without_chat(text[lead_in.end() :])
        if named := _NAMED.fullmatch(text):
            text, called = named.groups()
        # A creature of the GM's own may have a number in its name.
        found = Counted(text) if self._lexicon.term(text) else counts.counted(text)
        name, heads, bodies = found.name.strip(), found.heads, found.bodies
        if not self.knows(name):
            proper, _, kind = name.partition(" the ")
            if kind and heads is None and self.names_a_creature(kind):
                name, called, heads = kind, proper, 1
            elif (who := counts.in_bodies(name)) and not bodies:
                name, heads, bodies = who, None, heads or 1
        if heads is None:
            return Entry(
                1 if bodies is None else bodies, name, "nothing" if bodies is None else "bodies", called
            )
        return Entry(heads, name, "heads" if bodies else "", called)

    def _with_count(self, entry: Entry, count: int, words: str) -> Entry:
        if counts.is_of_each(words) or (entry.of == "bodies" and entry.count == 1):
            return replace(entry, count=entry.count * count, of="heads")
        if entry.of == "bodies":
            if not re.search(r"(?i)total|in all", words):
                raise BadInput(f'say whether that is "{count} each" or "{count} in all"')
            return replace(entry, count=count, of="heads")
        if entry.of == "nothing" or entry.count == 1:
            return replace(
                entry, count=count, of="heads" if re.search(r"\d\D+\d\d", words) and " " in words else ""
            )
        if re.fullmatch(r"[x×] ?\d+", words):
            return replace(entry, count=entry.count * count)
        if count != entry.count:
            raise BadInput(_SEVERAL)
        return entry

    def with_remarks(self, entry: Entry, remarks: list[str]) -> list[Entry]:
        """Take from remarks whatever says how many they are, or what they are. The rest is only a remark."""
        more: list[Entry] = []
        for remark in remarks:
            remark = _MEN.sub("", remark) if self.knows(entry.name) else remark
            parts = [each.strip() for each in re.split(r"(?<!\d),|,(?!\d{3}\b)|;| and ", remark)]
            if len(parts) > _MOST_PARTS:
                raise BadInput(f"a remark can have at most {_MOST_PARTS} parts")
            if listed := self._breakdown(entry, parts):
                entry, more = listed[0], [*more, *listed[1:]]
                continue
            joined = False
            for part in filter(None, parts):
                if entry.of in ("nothing", "bodies") and re.fullmatch(r"[\d\W]+|.* to .*|\d*d\d+", part):
                    counts.require_exact(part)
                if (count := number_alone(part)) is not None:
                    entry = self._with_count(entry, count, part)
                elif others := self._joining(part, joined):
                    if (
                        re.match(r"(?i)with (?!an? )", part)
                        and others.of == "nothing"
                        and not self.knows(others.name)
                    ):
                        entry = replace(entry, name=f"{entry.name} {part}")
                    else:
                        more, joined = [*more, others], True
                elif entry.of == "nothing" and not self.knows(entry.name) and re.match(r"(?i)an? ", part):
                    entry = self._qualified(entry, part.partition(" ")[2])
                else:
                    require_no_troops(part, self._lexicon)
                    entry = entry if re.search(r"\d", part) else self._qualified(entry, part)
        return [entry, *more]

    def _joining(self, remark: str, joined: bool) -> Entry | None:
        """Return those whom a remark adds: "with 2 ogres", "led by a troll", or the next of such a list."""
        link = _JOINED.fullmatch(remark)
        who = link["who"] if link else remark
        counted = holds_troops(who, self._lexicon) or re.match(r"(?i)an? ", who)
        if not (link or (joined and counted)) or (re.match(r"\d", who) and not counted):
            return None
        entry = self._entry(who)
        if self.is_trimming(f"with {entry.name}"):
            return None
        counts.require_exact(who)
        return entry

    def _breakdown(self, entry: Entry, parts: list[str]) -> list[Entry]:
        """Read a remark that lists all who make up an entry: "500 orcs (300 warriors, 200 archers)"."""
        if not all(map(starts_with_a_count, parts)):
            return []
        inner = [self._entry(part) for part in parts]
        if not all(self.knows(each.name) for each in inner) or any(map(number_alone, parts)):
            return []
        if entry.of == "nothing":
            if meaning_of(entry.name, self._lexicon).machine:
                return []
        elif len(inner) < 2 or sum(each.count for each in inner) != entry.count:
            return []
        if not self.knows(entry.name):
            return [replace(each, called=entry.name if len(inner) == 1 else "") for each in inner]
        return [self.of_the_people(entry.name, each) for each in inner]

    def of_the_people(self, people: str, entry: Entry) -> Entry:
        """Make "archers" under "Orcs" into "orc archers"."""
        whose, own = meaning_of(people, self._lexicon), meaning_of(entry.name, self._lexicon)
        if whose.is_clear and whose.people and not (own.people or own.machine or own.ladders):
            return replace(entry, name=f"{whose.people['name']} {entry.name}")
        return entry

    def _qualified(self, entry: Entry, words: str) -> Entry:
        words = in_full(words, self._lexicon)
        before, added = meaning_of(entry.name, self._lexicon), meaning_of(words, self._lexicon)
        if self._lexicon.term(f"{entry.name} {words}") and not before.is_clear:
            return replace(entry, name=f"{words} {entry.name}")
        if self._lexicon.term(whole := f"{entry.name} ({words})"):
            return replace(entry, name=whole)
        if self._lexicon.plays("plain", words) or added.unclear or before.machine:
            return entry
        if not before.is_clear:
            known = self.names_a_creature(words)
            return replace(entry, name=words, called=entry.name) if known else entry
        if not added.subject:
            name = f"{entry.name} {words}"
        elif added.is_trimming and (added.arms or added.ladders):
            name = f"{entry.name} with {words}"
        elif added.subject != words and added.is_somebody:
            # "Veterans of the ford" tells their story, and not what they are.
            return entry
        elif before.people and not (before.roles or added.people or added.is_trimming):
            name = entry.name.replace(before.subject, f"{before.people['name']} {words}", 1)
        else:
            name = f"{words} {entry.name}"
        after = meaning_of(name, self._lexicon)
        changed = replace(after, subject="", remembered=[]) != replace(before, subject="", remembered=[])
        return replace(entry, name=name) if after.is_clear and changed and not after.machine else entry

    def _apart(self, entry: Entry) -> list[Entry]:
        """Divide entries that only a space stands between: "200 orcs 5 trolls"."""
        # So many riders on as many mounts are still one entry.
        entry = replace(entry, name=re.sub(rf"(?i)\b(on|riding) {entry.count} ", r"\1 ", entry.name))
        first, *rest = re.split(r"(?<=[^\W\d])(?<! on)(?: (?:under|behind))? (?=\d)", entry.name)
        others = [self._entry(each) for each in rest]
        if others and not self._lexicon.term(entry.name) and all(self.knows(each.name) for each in others):
            return [replace(entry, name=first), *others]
        return [entry]
