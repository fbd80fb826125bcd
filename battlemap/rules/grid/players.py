"""What the players may know of a grid battle. Whatever is not named here does not reach them."""

from collections.abc import Callable, Sequence

from battlemap.rules.core.log import Entry
from battlemap.rules.core.sight import Audience, retold
from battlemap.rules.core.system import Json
from battlemap.rules.grid.state import GridBattle
from battlemap.rules.grid.view import GridView

_BLOWS = frozenset({"attack", "shot"})
_TOLD = _BLOWS | {
    *("start", "move", "turn", "guard", "disengage", "retaliation", "morale", "rout", "rally"),
    *("destroyed", "commander", "heal", "effect", "ruling", "victory"),
}
# Of the entries that name no piece, only these.
_GENERAL = frozenset({"start", "victory"})


def own_sides(battle: GridBattle, audience: Audience) -> set[str]:
    """The marked sides and their allies."""
    armies = {battle.armies[side] for side in audience.sides if side in battle.sides}
    return {side for side, army in battle.armies.items() if army in armies}


def public_view(battle: GridBattle, audience: Audience) -> GridView:
    raise NotImplementedError


def public_log(
    order: Json, entries: Sequence[Entry], after: Callable[[], GridBattle], audience: Audience
) -> tuple[Entry, ...]:
    return tuple(retold(e, note=True, faces=True) for e in entries if e.kind in _TOLD)
