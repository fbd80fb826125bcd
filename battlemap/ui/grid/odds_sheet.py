"""A planned attack as the odds card shows it."""

from fractions import Fraction

from battlemap.drawing.grid_scene import centre_of
from battlemap.drawing.tokens import BODY
from battlemap.rules.core.odds import Job, mean, percent
from battlemap.rules.grid.geometry import feet, feet_between
from battlemap.rules.grid.matchup import Matchup, size_up
from battlemap.rules.grid.morale import morale_modifiers
from battlemap.rules.grid.odds import AttackOdds
from battlemap.rules.grid.state import GridBattle
from battlemap.rules.grid.table import GridTable
from battlemap.ui.canvas import Canvas
from battlemap.ui.grid.plans import Plan
from battlemap.ui.odds_card import Chances, Figure, OddsCard, Sheet, modifier_lines


def present(
    card: OddsCard, canvas: Canvas, battle: GridBattle, plan: Plan, job: Job[AttackOdds] | None, gesture: str
) -> None:
    assert plan.target
    table = GridTable(battle)
    matchup = size_up(table, table.change(plan.unit.id, at=plan.at), table[plan.target])
    target, token = matchup.target, canvas.battle_scene.tokens[plan.target]
    verb = "Charge" if plan.path else "Attack" if matchup.melee else "Shoot at"
    whence = (
        f"From the {matchup.clash.arc}"
        if matchup.melee and not plan.objection
        else feet(feet_between(plan.unit.at, target.at))
    )
    move = (
        f" ({plan.title}{f'; {plan.detail[0].lower()}{plan.detail[1:]}' if plan.threats else ''})"
        if plan.path
        else ""
    )
    sheet = Sheet(
        token.look,
        f"{verb} {target.name}",
        f"{whence} · BR {target.br} of {target.card.br} · DR {matchup.dr}",
        [] if plan.objection else _lines(table, matchup),
        plan.objection or f"{gesture} to {verb.split()[0].lower()}{move}",
        refused=bool(plan.objection),
    )
    actor = BODY.translated(centre_of(plan.unit.at)) | BODY.translated(centre_of(plan.at))
    card.present(sheet, job, lambda odds: _chances(odds, matchup), token.body, actor)


def _lines(table: GridTable, matchup: Matchup) -> list[tuple[Figure, str]]:
    return [
        *modifier_lines(matchup.to_hit, "to hit"),
        *modifier_lines(matchup.defence, "their DR", ours=False, edges=False),
        *modifier_lines(matchup.extra, "casualties"),
        *modifier_lines(morale_modifiers(table, matchup.target), "their morale", ours=False),
        *modifier_lines(matchup.spears, "our losses", ours=False),
    ]


def _chances(odds: AttackOdds, matchup: Matchup) -> Chances:
    own = odds.attacker
    risks = [
        f"{percent(chance)} {fate}"
        for chance, fate in (
            (1 - own.casualties.get(0, Fraction()), "to take losses"),
            (own.routs, "to rout"),
            (own.destroyed, "to be destroyed"),
        )
        if chance
    ]
    figures = [
        Figure(percent(odds.hit), f"hit, on {matchup.needed}+", "accent"),
        Figure(f"{float(mean(odds.on_hit)):.1f}", "lost, if hit"),
        Figure(percent(odds.target.routs), "they rout", "bad" if odds.target.routs else "muted"),
        Figure(percent(odds.target.destroyed), "destroyed", "bad" if odds.target.destroyed else "muted"),
    ]
    return Chances(
        figures, "Casualties on a hit", odds.on_hit, f"Risk: {', '.join(risks)}" if risks else "", odds.exact
    )
