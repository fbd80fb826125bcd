"""The .battle file: every step of a battle, as results. Opening one never runs the rules."""

import json
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from battlemap.controller.store import Head, Step, as_damage
from battlemap.controller.systems import rule_system
from battlemap.files.safe import where_kept
from battlemap.files.saved import database, disk_copy, links
from battlemap.files.saved.codec import codec_for
from battlemap.files.saved.contents import Contents, Row
from battlemap.files.saved.database import compact, packed, unpacked
from battlemap.files.saved.disk_copy import DiskCopy
from battlemap.files.saved.parts import Parts
from battlemap.files.saved.salvage import HEAD, salvaged
from battlemap.files.saved.stored_events import read_step, step_as_json
from battlemap.rules.core.errors import BadInput, SaveFailed
from battlemap.rules.core.system import Json, RuleSystem

# A whole state is stored at most this often along a line, and only once the changes since the last one
# outweigh it. So no step is far from one, and whole states never take over a large battle's file.
WHOLE_EVERY = 100
_STATES_KEPT = 32


class Written(NamedTuple):
    """A saved copy of a battle: where it is, the copy of the file that it replaced, and what it lacks."""

    path: Path
    kept: Path | None
    left_out: str

    def remarks(self) -> list[str]:
        lacking = [f"{self.path} is sound. {self.left_out}"] if self.left_out else []
        return [*lacking, where_kept(self.kept, self.path)] if self.kept else lacking


class BattleFile:
    """A battle's steps, held in memory and copied to its file.

    Nothing that befalls the file can lose a step: what cannot be written goes with the next save that works.
    """

    def __init__(self, contents: Contents, system: RuleSystem[Any], head: Head) -> None:
        self.system = system
        self.head = head
        # Why a battle that ought to have a file has none yet.
        self.save_failure: str | None = None
        # What was found to be damaged on opening, in a battle that opened all the same.
        self.damage: str | None = None
        # What that cost, once the battle has been made sound again.
        self.left_out = ""
        self.contents = contents
        self.parents = {row.id: row.parent or 0 for row in contents.steps[1:] if not row.is_gap}
        self._disk: DiskCopy | None = None
        self._codec = codec_for(system.state_type)
        self._states: OrderedDict[int, Any] = OrderedDict()
        self._parts = Parts(contents.parts, contents.pictures)
        self._inner = dict(head.inner)
        # The file that is on disk: this one, unless it is held within another.
        self.outermost: BattleFile = self

    @property
    def path(self) -> Path | None:
        disk = self.outermost._disk
        return disk.path if disk else None

    @classmethod
    def new(cls, system: RuleSystem[Any], state: Any, seed: int) -> Self:
        """Return a new battle, which stays in memory until `save_as`."""
        file = cls(Contents(system.mode), system, Head(0, 0, seed))
        file._record(None, state, Step({}, ()))
        file.save(file.head)
        return file

    @classmethod
    def of(cls, contents: Contents) -> Self:
        """Return the battle that has these contents, with no file."""
        with as_damage("its index"):
            return cls(contents, rule_system(contents.mode), HEAD.validate_json(contents.head))

    @classmethod
    def open(cls, path: Path, *, copy: bool = False) -> "BattleFile":
        """Read a saved battle. With `copy`, play goes on in memory and the file is left as it is.

        A damaged battle that is to be played in its own file is made sound first.
        """
        seen = disk_copy.signature(path)
        contents, version = disk_copy.read(path)
        file: BattleFile = cls.of(contents)
        with as_damage("its index"):
            step = file.head.tip
            while step != file.head.cursor:
                step = file.parents[step]
        file.state_at(step)
        if damage := contents.damage():
            file.damage = f"is damaged ({damage})"
        if not copy:
            file = file.sound()
            file._disk = DiskCopy(path, contents, seen, outdated=bool(damage) or version < database.FORMAT)
        return file

    def sound(self) -> "BattleFile":
        """Return this battle or, if it holds damage, one with all of it that can be read."""
        if not self.damage or self.left_out:
            return self
        with as_damage("its index"):
            contents, left_out = salvaged(self.contents, BattleFile.of)
        file = BattleFile.of(contents)
        file.damage, file.left_out = self.damage, left_out
        return file

    def state_at(self, step: int) -> Any:
        if step in self._states:
            self._states.move_to_end(step)
            return self._states[step]
        with as_damage(f"step {step}"):
            steps, rows = [step], self.contents.steps
            while not rows[steps[-1]].whole and self.parents[steps[-1]] not in self._states:
                steps.append(self.parents[steps[-1]])
            before = None if rows[steps[-1]].whole else self._states[self.parents[steps[-1]]]
            changes: list[Json] = [json.loads(unpacked(self._row(each).change)) for each in reversed(steps)]
            state = self._codec.apply(before, changes, self._parts.load)
        try:
            self.system.check(state)
        except BadInput as error:
            raise BadInput(f"is damaged (at step {step}, {error})") from None
        return self._keep(step, state)

    def step_at(self, step: int) -> Step:
        with as_damage(f"step {step}"):
            return read_step(unpacked(self._row(step).said), self.system)

    def inner(self, key: str) -> "BattleFile | None":
        """Open the battle that is held within this one under `key`, if there is one."""
        if key not in self._inner:
            return None
        with as_damage("one of its battles"):
            contents = links.read(self.contents, self._inner[key])
            head = HEAD.validate_json(contents.head)
            file = InnerBattle(self, key, contents, rule_system(contents.mode), head)
            file.state_at(head.cursor)
        return file

    def begin_inner(self, key: str, system: RuleSystem[Any], state: Any, seed: int) -> "InnerBattle":
        """Start a new battle within this one. It is written with its first save."""
        contents = Contents(system.mode, parts=self.contents.parts, pictures=self.contents.pictures)
        file = InnerBattle(self, key, contents, system, Head(0, 0, seed))
        file._record(None, state, Step({}, ()))
        return file

    def add(self, parent: int, state: Any, made: Step) -> int:
        step = self._record(parent, state, made)
        self.parents[step] = parent
        return step

    def save(self, head: Head) -> None:
        head = replace(head, inner=dict(self._inner))
        self.head, self.contents.head = head, HEAD.dump_json(head)
        if self.save_failure:
            raise SaveFailed(self.save_failure)
        if self._disk:
            self._disk.save(self.contents)
            self.damage = None

    def save_as(self, path: Path) -> Path | None:
        """Write the whole battle to `path`, and keep it there. Return the copy of any file replaced."""
        file = self.outermost
        if file.damage and not file.left_out:
            raise SaveFailed(f"the battle {file.damage}, so only a copy of it can be saved")
        file._disk, kept = disk_copy.write_new(file.contents, path)
        file.save_failure = file.damage = None
        return kept

    def save_copy(self, path: Path) -> Written:
        """Write all of the battle that is sound to `path`, and go on where it is kept now."""
        file = self.outermost.sound()
        return Written(path, disk_copy.write_new(file.contents, path)[1], file.left_out)

    def close(self) -> None:
        """Free the cached states. No file is held open between saves."""
        self._states.clear()

    def _record(self, parent: int | None, state: Any, made: Step) -> int:
        """Append a step, as a change from its parent or as a whole state, and return its id."""
        step, whole = len(self.contents.steps), parent is None or self._whole_is_due(parent)
        before = None if parent is None or whole else self.state_at(parent)
        change = self._codec.change(before, state, self._parts)
        told, changed = packed(compact(step_as_json(made.order, made.events))), packed(compact(change))
        self.contents.steps.append(Row.made(step, parent, whole, told, changed))
        self._keep(step, state)
        return step

    def _whole_is_due(self, step: int) -> bool:
        """Whether the step that follows `step` should store a whole state."""
        count, size, rows = 1, 0, self.contents.steps
        while step and not rows[step].whole:
            step, count, size = self.parents[step], count + 1, size + len(rows[step].change)
        return count >= WHOLE_EVERY and size >= len(rows[step].change)

    def _keep(self, step: int, state: Any) -> Any:
        """Put a state in the cache of recent ones, and return it."""
        self._states[step] = state
        if len(self._states) > _STATES_KEPT:
            self._states.popitem(last=False)
        return state

    def _row(self, step: int) -> Row:
        """Return a step's row, or raise ValueError if it fails its checksum."""
        if not (row := self.contents.steps[step]).is_sound:
            raise ValueError
        return row


class InnerBattle(BattleFile):
    """A battle that is held within another file, as a war's are. Saving it saves that file."""

    def __init__(
        self, outer: BattleFile, key: str, contents: Contents, system: RuleSystem[Any], head: Head
    ) -> None:
        super().__init__(contents, system, head)
        self.outermost, self.key = outer, key
        # The number of steps, and the head, that the outer file has.
        self._written, self._kept_head = len(contents.steps), contents.head
        self._saving_later = False

    def save(self, head: Head) -> None:
        self.head, self.contents.head = head, HEAD.dump_json(head)
        if self._saving_later:
            return
        outer = self.outermost
        if (self._written, self._kept_head) != (len(self.contents.steps), self.contents.head):
            latest = outer._inner.get(self.key)
            outer._inner[self.key] = links.add(outer.contents, latest, self.contents, self._written)
            self._written, self._kept_head = len(self.contents.steps), self.contents.head
        outer.save(outer.head)

    @contextmanager
    def saved_at_the_end(self) -> Iterator[None]:
        """Put off saving during the block. Its steps are written with the first save after it."""
        self._saving_later = True
        try:
            yield
        finally:
            self._saving_later = False
