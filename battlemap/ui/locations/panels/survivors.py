"""The end of a location battle, as the table over the map shows it."""

from battlemap.drawing.locations.scene import look_of, standing
from battlemap.drawing.tokens import plain_look
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.model.state import PARTY
from battlemap.rules.locations.turns.after_battle import REMNANTS, surviving, survivors_text
from battlemap.rules.locations.views.gm import LocationView, UnitView
from battlemap.ui.play.victory_panel import SurvivorsRow, SurvivorsTable


def _row(shown: UnitView) -> SurvivorsRow:
    unit = shown.unit
    left = "all" if unit.on_field else f"{REMNANTS[unit.survivors].percent}%" if unit.survivors else "to roll"
    if unit.count and unit.survivors and not unit.on_field:
        left += f", {surviving(unit):,} of {unit.count:,}"
    gain = unit.earned.label if unit.earned else "keeps its own" if unit.keeps and unit.advancements else ""
    tip = ADVANCEMENTS[unit.earned] if unit.earned else survivors_text(unit) if unit.survivors else ""
    return SurvivorsRow(look_of(shown), unit.name, (unit.status.label, left, gain), tip)


def survivors_table(view: LocationView) -> SurvivorsTable:
    battle, look, rows = view.battle, plain_look(view.sides[PARTY], "hero"), []
    if battle.party:
        rows.append(SurvivorsRow(look, "The PCs", ("", "", ""), heading=True))
    for hero in battle.party.values():
        rows.append(
            SurvivorsRow(look, hero.name, (hero.outcome, "", ""), "\n".join(c.text for c in hero.costs))
        )
    for side in view.sides.values():
        left, had = standing(view, side.id)
        if had:
            rows.append(
                SurvivorsRow(
                    plain_look(side, side.emblem), side.name, (f"{left} of {had}", "", ""), heading=True
                )
            )
        rows += [_row(shown) for shown in view.units.values() if shown.side == side]
    winners = (
        [side for side in view.sides.values() if side.id == battle.verdict.winner] if battle.verdict else None
    )
    subtitle = f"In turn {battle.turn.number}. Hover on a row for its details."
    return SurvivorsTable(winners, subtitle, ("Fate", "Survivors", "Advancement"), rows)
