"""The card of a unit that is being typed, before it is on the map."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF

from battlemap.drawing.grid.looks import look_of
from battlemap.drawing.ink import RIGHT, Ink, plain
from battlemap.drawing.palette import THEME
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import capitalised, plural
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import MOST_SPACE, UnitType
from battlemap.rules.grid.views.gm import UnitView
from battlemap.ui.grid.prepare.pieces_in_hand import PiecesInHand
from battlemap.ui.grid.prepare.quick_entry import QuickUnit
from battlemap.ui.play.card import PAD, CardPanel, Chip, Tile
from battlemap.ui.prepare.workshop import Workshop

_SECRETS = {"hidden": "It starts unseen by the enemy and the players", "reserve": "It waits for your word"}


class DraftCard(CardPanel):
    def __init__(self, workshop: Workshop, changed: Callable[[], object]) -> None:
        super().__init__(workshop.map)
        self._workshop, self._changed = workshop, changed
        self.unit = QuickUnit(br=1)
        # What the GM has set on the card.
        self.keys: Json = {}
        self.in_hand: PiecesInHand | None = None
        self.fault = ""

    def begin(self, unit: QuickUnit) -> None:
        if [each["name"] for each in unit.creatures] != [each["name"] for each in self.unit.creatures]:
            self.keys = {}
        self.unit = unit

    def _entry(self) -> Json:
        creatures, workshop = self.unit.creatures, self._workshop
        name = "Troops" if not creatures else creatures[0]["name"]
        name = plural(name, creatures[0]["count"]) if creatures else name
        usual = {
            "name": name[:110],
            "types": [UnitType.CAVALRY if any(each["mount"] for each in creatures) else UnitType.INFANTRY],
        }
        entry = usual | self.unit.keys() | self.keys
        return entry | {"id": entry["name"], "side": workshop.side, "at": (10, 10)}

    def load(self) -> PiecesInHand | None:
        """Build the drafted unit and return it, or else show why it cannot be built."""
        try:
            self.in_hand, self.fault = PiecesInHand(self.game.controller, {"units": [self._entry()]}), ""
        except BadInput as error:
            self.in_hand, self.fault = None, str(error)
        self.refresh()
        return self.in_hand

    def set(self, **keys: object) -> None:
        self.keys |= keys
        self._changed()

    def edit(self, unit: str, keys: Mapping[str, object]) -> None:
        """Rename the draft. Its other figures can be typed over only once it is on the map."""
        if keys["name"]:
            self.set(name=str(keys["name"])[:110])

    def _chips(self, shown: UnitView) -> list[Chip]:
        types = shown.unit.card.types
        chips = []
        for kind in UnitType:
            # Infantry is what a unit is when it is nothing else.
            others: list[UnitType] = [each for each in types if each not in (kind, UnitType.INFANTRY)]
            after = (others or [UnitType.INFANTRY]) if kind in types else [*others, kind]
            after = [kind] if kind is UnitType.INFANTRY else after
            chips.append(
                Chip(kind.label, "Click to change its type", kind in types, partial(self.set, types=after))
            )
        for key, about in _SECRETS.items():
            lit = bool(self.keys.get(key))
            chips.append(Chip(key.capitalize(), about, lit, partial(self.set, **{key: not lit})))
        return chips

    def compose(self, ink: Ink) -> float:
        shown = next(iter(self.in_hand.view.units.values())) if self.in_hand else None
        if not shown:
            ink.text("Not yet a unit", PAD, 16, 22, THEME.text, "serif")
            self._draw_space(ink, 48)
            fault = plain(f"{capitalised(self.fault)}.", THEME.bad)
            return 90 + ink.wrapped(fault, PAD, 78, 12, self.room)
        card = shown.unit.card
        self.draw_title(ink, look_of(shown), card.name, f"New · {shown.side.name}", str(self.unit))
        tiles = [
            Tile("br", str(card.br), "BR", ""),
            Tile("attack", signed(shown.attack), "Attack", ""),
            Tile("dr", str(shown.dr), "Defense", ""),
            Tile("speed", str(shown.speed), "Speed", ""),
            Tile("initiative", signed(shown.initiative), "Init", ""),
        ]
        spots = len(self.spots)
        self.draw_tiles(ink, tiles, 70)
        del self.spots[spots:]
        self._draw_space(ink, 134)
        y = self.draw_chips(ink, self._chips(shown), 164)
        advice = "Click the map to put it down. Its card there has the commander, morale and abilities."
        return y + 10 + ink.wrapped(plain(advice, THEME.muted), PAD, y, 12, self.room)

    def _draw_space(self, ink: Ink, y: float) -> None:
        space = self.unit.space
        colour = THEME.bad if space > MOST_SPACE else THEME.good
        ink.text("Space", PAD, y, 12, THEME.muted)
        ink.text(f"{space:,} of {MOST_SPACE}", PAD + self.room, y, 12, THEME.text, "bold", align=RIGHT)
        ink.bar(QRectF(PAD, y + 12, self.room, 7), space / MOST_SPACE, colour, THEME.line)
