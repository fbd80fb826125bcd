"""The GM's desk for the story: its tab in Prepare, its corner of the map, and its commands."""

from functools import partial
from typing import Any

from battlemap.rules.core.story.beats import BeatRules
from battlemap.rules.core.story.model import Beat, Standing
from battlemap.rules.core.story.objectives import StoryRules
from battlemap.rules.core.story.sentences import when_text
from battlemap.ui.prepare.palette import Item, Palette, Section
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.story import objective_form
from battlemap.ui.story.beat_form import BeatForm
from battlemap.ui.story.corner import StoryCorner
from battlemap.ui.story.picture_field import PictureField
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.forms import Form

_ADD_BEAT, _ADD_OBJECTIVE, _LAST_ROUND = "story.add-beat", "story.add-objective", "story.last-round"
_ICONS = {Standing.WAITING: "beat", Standing.PLAYED: "check", Standing.DROPPED: "cross"}


class StoryDesk:
    def __init__(self, workshop: Workshop, story: BeatRules[Any]) -> None:
        self._workshop, self._game, self._story = workshop, workshop.game, story
        self.corner = StoryCorner(workshop.game, workshop.canvas, story)
        workshop.panel.add_page("Story", Palette("Story", self._sections))

    def write(self, beat: Beat | None = None) -> None:
        if self.corner.recording:
            self._game.complain("Finish the recording first")
        else:
            BeatForm(self._workshop, self._story, self.corner, beat)

    def _sections(self) -> list[Section]:
        workshop, story, battle = self._workshop, self._story, self._workshop.battle
        cast, command = story.cast(battle), workshop.command_item
        beats = [
            Item(
                b.title,
                partial(self.write, b),
                _ICONS[battle.plot.standing(key)],
                tip=f"{b.title}\n{when}",
                detail=when,
            )
            for key, b in battle.story.beats.items()
            if (when := when_text(b, cast, story.period))
        ]
        advice = "" if beats else "Words, a picture and orders, which come up when their moment does."
        sections = [Section("Beats", beats), Section("", [command(_ADD_BEAT, "plus")], note=advice)]
        if isinstance(story, StoryRules):
            aims = [
                Item(
                    g.objective.name or g.objective.kind.label,
                    partial(objective_form.objective, workshop, story, g.objective),
                    "victory",
                    tip=g.text,
                    detail=g.text.removeprefix(f"{g.objective.name}: "),
                    colour=g.colour,
                )
                for g in self._game.view.goals
            ]
            last = battle.plot.last_round
            limit = command(
                _LAST_ROUND, "effect", name=f"It ends after {story.period} {last}" if last else ""
            )
            sections += [Section("Objectives", aims), Section("", [command(_ADD_OBJECTIVE, "plus"), limit])]
        return [*sections, *workshop.story_sections()]

    def _hand_out(self) -> None:
        form = Form(
            self._workshop.canvas, "Show the players", "It fills their screen until you take it away."
        )
        form.text("title", "Title")
        form.prose("words", "Words")
        form.place(picture := PictureField(self._workshop.pictures.for_handout, None), " ")
        form.offer("Show it", lambda values: self._game.submit("show", **values, picture=picture.picture))

    def preparing_commands(self) -> list[Command]:
        workshop, story = self._workshop, self._story
        command = partial(Command, "Prepare/story")
        commands = [command(_ADD_BEAT, "Add a beat…", self.write)]
        if isinstance(story, StoryRules):
            add = partial(objective_form.objective, workshop, story)
            limit = partial(objective_form.last_round, workshop, story)
            commands.append(command(_ADD_OBJECTIVE, "Add an objective…", add))
            commands.append(command(_LAST_ROUND, f"The last {story.period}…", limit))
        return commands

    def commands(self) -> list[Command]:
        def shown() -> bool:
            return self._game.controller.state.plot.handout is not None

        def coming() -> bool:
            return bool(self._story.waiting(self._game.controller.state))

        return [
            Command(
                "Players/show",
                "story.handout",
                "Show a handout, or take it away",
                lambda: self._game.order("show") if shown() else self._hand_out(),
                "F7",
                "A picture or some words, across their screen",
                why_not=self._game.busy,
                caption=lambda: "Take the handout away" if shown() else "Show a handout…",
            ),
            Command(
                "Battle/story",
                "story.beats",
                "Play a beat now…",
                self.corner.list_beats,
                "F8",
                why_not=lambda: (
                    self._game.busy() if coming() else "No beat is waiting. Write them in Prepare"
                ),
                caption=lambda: "Play a beat now…" if coming() else "",
            ),
        ]
