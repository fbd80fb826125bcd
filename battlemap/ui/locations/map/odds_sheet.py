"""A planned attack as the odds card shows it."""

from battlemap.drawing.locations.scene import LocationScene
from battlemap.rules.core.odds import percent
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat.attack_modifiers import DEADLY, matchup_of
from battlemap.rules.locations.combat.checks import armour_save, morale_check
from battlemap.rules.locations.combat.odds import AttackOdds, attack_odds
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model.state import Advancement
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.turns.options import Plan
from battlemap.ui.play.odds_card import Chances, Figure, OddsCard, OddsSheet, modifier_lines


def present(card: OddsCard, scene: LocationScene, table: LocationTable, plan: Plan, gesture: str) -> None:
    """Show a planned attack on the odds card."""
    assert plan.target
    unit, target, ranged = plan.unit, table[plan.target], isinstance(plan.order, orders.Shoot)
    matchup = matchup_of(table, unit, target, ranged=ranged)
    save = armour_save(
        table, target, Reason(Why.STRUCK), matchup.harder, dodging=ranged and not target.engaged
    )
    morale = morale_check(table, target, Reason(Why.STRUCK))
    lines = [
        *modifier_lines(matchup.modifiers, "to the roll"),
        *modifier_lines(matchup.harder, "their Armour"),
        *modifier_lines(save.modifiers if save else [], "their save", ours=False),
        *modifier_lines(morale.modifiers, "their Morale", ours=False),
    ]
    notes = {
        (f"d{matchup.die}s", "good", "The attack dice"): matchup.die != 6,
        ("1s again", "good", table.kind(unit).name): table.kind(unit).rerolls_ones,
        ("No Morale roll", "good", "No mercy"): unit.has(Advancement.NO_MERCY),
        ("No disaster", "good", "Proven tactics"): unit.has(Advancement.PROVEN_TACTICS),
        ("One escape", "bad", "Their lucky mascot"): target.has(Advancement.LUCKY_MASCOT),
        ("Cannot break", "bad", "This turn's event"): target.id in table.turn.sure_morale,
    }
    lines += [(Figure(text, "", tone), source) for (text, tone, source), holds in notes.items() if holds]
    token = scene.tokens[target.id]
    sheet = OddsSheet(
        token.look,
        plan.title,
        f"{table.kind(target).name} · Armour {save.target if save else 'none'} · Morale {morale.target}",
        [] if plan.objection else lines,
        plan.objection or f"{gesture} to {'shoot' if ranged else 'attack'}",
        refused=bool(plan.objection),
    )
    job = None if plan.objection else attack_odds(table.battle, unit.id, target.id)
    card.present(sheet, job, lambda odds: _chances(odds, ranged), token.body, scene.tokens[unit.id].body)


def _chances(odds: AttackOdds, ranged: bool) -> Chances:
    theirs = [(odds.target_destroyed, "destroyed"), (odds.target_broken, "they break")]
    ours = (
        [(odds.ambush, "ambushed")]
        if ranged
        else [(odds.attacker_broken, "we break"), (odds.attacker_destroyed, "we fall")]
    )
    shown = [
        Figure(percent(chance), caption, tone if chance else "muted")
        for chances, tone in ((theirs, "accent"), (ours, "bad"))
        for chance, caption in chances
    ]
    title = f"The roll: {DEADLY - 1} tests Morale, {DEADLY} destroys"
    return Chances(shown, title, odds.scores, exact=odds.exact, lit_from=DEADLY - 1)
