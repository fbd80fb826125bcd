"""Forms whose fields are those of an order, and which give that order."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values


class OrderForm(Form):
    """A form derived from an order. Its fields start with the values that the object `of` has."""

    def __init__(
        self, gm_map: GmMap, order: type[Order], title: str, intro: str = "", *, of: object = None
    ) -> None:
        super().__init__(gm_map.canvas, title, intro)
        self._game, self._do = gm_map.game, order.do
        self.derive(order, of)

    def give(self, verb: str = "Apply", /, **fixed: Any) -> None:
        """Show the form. Accepting it gives the order, with every field and these further keys."""
        self.offer(verb, lambda values: self._game.submit(self._do, **fixed, **values))

    def give_changes(self, verb: str = "Apply", /, **fixed: Any) -> None:
        """Show the form. Accepting it gives the order, with these keys and the fields that were altered."""
        self.offer(verb, lambda _: self._game.submit(self._do, **fixed, **self.nested_changes()))


def ask_for_ruling(
    gm_map: GmMap, order: type[Order], title: str, *keys: str, **options: Mapping[str, str]
) -> None:
    """Ask for these fields of a ruling on the selected units. `options` gives a field's own choices."""
    units = gm_map.game.selection
    names = [gm_map.game.view.units[unit].unit.name for unit in units]
    form = OrderForm(
        gm_map, order, title, f"On {listing(names) if len(names) < 6 else f'{len(names)} units'}."
    )
    for key in keys:
        if key in ("rounds", "turns"):
            form.field(key, value=1, blank="until it is lifted")
        else:
            form.field(key, options=options.get(key))
    form.give(units=units)


class EditForm(Form):
    """A form that edits the selected units. `title` has a {} for the name, or for their number."""

    def __init__(self, gm_map: GmMap, title: str, intro: str) -> None:
        count, name = len(gm_map.game.selection), gm_map.selected.unit.name
        if count > 1:
            name, intro = f"{count} units", f"It shows {name}. Whatever you change is set for them all."
        super().__init__(gm_map.canvas, title.format(name), intro)
        self._map, self._units = gm_map, gm_map.game.selection

    def give_changes(self, **lists: Callable[[Any], Sequence[str]]) -> None:
        """Show the form. Accepting it gives each unit the fields that were altered.

        `lists` reads what a unit has in each field of boxes, of which it keeps all that is not unticked.
        """
        shown = self.values()

        def edit(key: str) -> Values:
            changes, unit = self.changes(), self._map.battle.units.get(key)
            for field in changes.keys() & lists.keys() if unit else ():
                added = [each for each in changes[field] if each not in shown[field]]
                kept = [
                    each for each in lists[field](unit) if each in changes[field] or each not in shown[field]
                ]
                changes[field] = list(dict.fromkeys(kept + added))
            return {"do": "edit", "unit": key, **changes}

        self.offer("Apply", lambda _: self._map.game.submit_all([edit(key) for key in self._units]))
