"""A form whose fields are those of an order, and which gives that order."""

from typing import Any

from battlemap.rules.core.schema import Order
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form


class OrderForm(Form):
    """A form derived from an order. Its fields start with the values that the object `of` has."""

    def __init__(
        self, gm_map: GmMap, order: type[Order], title: str, intro: str = "", *, of: object = None
    ) -> None:
        super().__init__(gm_map.canvas, title, intro)
        self._game, self._do = gm_map.game, order.model_fields["do"].default
        self.derive(order, of)

    def give(self, verb: str = "Apply", /, **fixed: Any) -> None:
        """Show the form. Accepting it gives the order, with every field and these further keys."""
        self.offer(verb, lambda values: self._game.submit(self._do, **fixed, **values))

    def give_changes(self, verb: str = "Apply", /, **fixed: Any) -> None:
        """Like `give`, but leave out the fields that the GM has not altered."""
        self.offer(verb, lambda _: self._game.submit(self._do, **fixed, **self.nested_changes()))
