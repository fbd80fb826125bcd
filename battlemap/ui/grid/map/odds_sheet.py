"""A planned attack, or an ability about to be used, as the odds card shows it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from battlemap.drawing.grid.looks import area_of, centre_of, look_of, machine_chip
from battlemap.drawing.tokens import BODY
from battlemap.rules.core.odds import Job, mean, percent
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.attacks.attack_modifiers import Matchup, size_up
from battlemap.rules.grid.attacks.odds import AbilityOdds, AttackOdds, Prospect
from battlemap.rules.grid.attacks.wall_attacks import Battering, size_up_machine
from battlemap.rules.grid.combat.machine_damage import soak_of
from battlemap.rules.grid.combat.morale import morale_modifiers
from battlemap.rules.grid.combat.targets import can_fire, clash_of, distance, has_flanks
from battlemap.rules.grid.definitions.uses import not_ready
from battlemap.rules.grid.definitions.vocabulary import When
from battlemap.rules.grid.derived.modifiers import Clash, Manner
from battlemap.rules.grid.model.geometry import SQUARE_FEET, feet
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Plan
from battlemap.rules.grid.views.gm import machine_view, unit_view
from battlemap.ui.play.odds_card import Chances, Figure, OddsCard, OddsSheet, modifier_lines

_MOST_LISTED = 6
_VERBS = {Manner.MELEE: "Attack", Manner.SHOT: "Shoot at", Manner.FIRING: "Fire at"}


def present(
    card: OddsCard, battle: GridBattle, plan: Plan, job: Job[AttackOdds] | None, gesture: str
) -> None:
    """Show a planned attack on the odds card. `job` works out its odds."""
    assert plan.target
    table = GridTable(battle)
    table.note_turn(plan.unit.id, covered=table.turn.covered + SQUARE_FEET * len(plan.path))
    unit, target = table.change(plan.unit.id, at=plan.at), table.piece(plan.target)
    firing = plan.firing and can_fire(table, unit)
    clash = clash_of(table, unit, target, firing=firing, used=plan.used)
    verb = ("Ram" if firing else "Charge") if plan.path else _VERBS[clash.manner]
    close = clash.manner is Manner.MELEE and not plan.objection and isinstance(target, Unit)
    whence = f"From the {clash.arc}" if close else feet(distance(plan.unit, target))
    if isinstance(target, Unit):
        whence = "No flanks" if close and not has_flanks(table, target) else whence
        matchup = size_up(table, unit, target, firing=firing, used=plan.used)
        look = look_of(unit_view(table, target))
        left = f"{hp[0]} of {hp[1]} hp" if (hp := target.hp) else f"BR {target.br} of {target.card.br}"
        figures = f"{left} · DR {matchup.dr}"
        lines, needed = _lines(table, matchup), matchup.needed
    else:
        battering = size_up_machine(table, clash)
        look = machine_chip(machine_view(table, target))
        figures = f"{target.hp} of {target.full_hp} hit points · AC {target.ac}"
        lines, needed = _siege_lines(table, battering, target), battering.needed
    warned = f"; {plan.detail[:1].lower()}{plan.detail[1:]}" if not plan.detail.endswith("to spare") else ""
    prompt = f"{gesture} to {verb.split()[0].lower()}" + (f" ({plan.title}{warned})" if plan.path else "")
    lines = [] if plan.objection else lines + _ability_lines(table, clash)
    title, subtitle = f"{verb} {target.name}", f"{whence} · {figures}"
    sheet = OddsSheet(look, title, subtitle, lines, plan.objection or prompt, refused=bool(plan.objection))
    actor = BODY.translated(centre_of(plan.unit.at)) | BODY.translated(centre_of(plan.at))
    card.present(sheet, job, partial(_chances, needed, target), area_of(box_of(target)), actor)


def _ability_lines(table: GridTable, clash: Clash) -> list[tuple[Figure, str]]:
    """Return a line for each ability that the attack would set off."""
    target = table[clash.target] if clash.target in table.battle.units else None
    unit, lines = table[clash.attacker], []
    sides = [(unit, target, When.AFTER_ATTACK, "Afterwards")]
    if target:
        sides += [(unit, target, When.HITS, "On a hit"), (target, unit, When.IS_HIT, "If they are hit")]
    for holder, other, when, caption in sides:
        for held in table.held_by(holder):
            ability = table.battle.book.abilities[held.id]
            ready = not not_ready(ability, held, table.turn.round)
            live = held.id in clash.used if ability.chosen_with else ready
            waiting = (each for each in ability.triggers if live and when in each.when)
            if any(triggers.reached(table, holder, ability, each, other, clash) for each in waiting):
                lines.append((Figure(caption, "", "good" if holder is unit else "bad"), ability.name))
    return lines


def _siege_lines(table: GridTable, battering: Battering, target: Machine) -> list[tuple[Figure, str]]:
    soak = soak_of(table, target)
    return [
        *modifier_lines(battering.to_hit, "to hit"),
        *modifier_lines([battering.own, *battering.extra], "damage"),
        *([(Figure(f"Up to {soak.amount}", "is soaked", "bad"), soak.source)] if soak else []),
    ]


def _lines(table: GridTable, matchup: Matchup) -> list[tuple[Figure, str]]:
    own = [matchup.own] if matchup.clash.manner is Manner.FIRING else []
    return [
        *modifier_lines(matchup.to_hit, "to hit"),
        *modifier_lines(matchup.defence, "their DR", ours=False, edges=False),
        *modifier_lines([*own, *matchup.extra], "casualties"),
        *modifier_lines(morale_modifiers(table, matchup.target), "their morale", ours=False),
        *modifier_lines(matchup.spears, "our losses", ours=False),
    ]


def _risk(own: Prospect) -> str:
    hurt = 1 - own.casualties.get(0, Fraction())
    fates = {"take losses": hurt, "rout": own.routs, "be destroyed": own.destroyed}
    risks = [f"{percent(chance)} to {fate}" for fate, chance in fates.items() if chance]
    return f"Risk: {', '.join(risks)}" if risks else ""


def _chances(needed: int, target: Piece, odds: AttackOdds) -> Chances:
    usual = mean(odds.on_hit)
    if isinstance(target, Unit) and target.hp:
        title, harm = "BR lost", "hp"
        usual = min(Fraction(target.hp[0]), usual * target.hp[1] / target.card.br)
        fates = {"it routs": odds.target.routs, "slain": odds.target.destroyed}
    elif isinstance(target, Unit):
        title, harm = "Casualties", "lost"
        fates = {"they rout": odds.target.routs, "destroyed": odds.target.destroyed}
    else:
        title, harm = "Damage", "damage"
        fates = {"it falls" if target.wall else "destroyed": odds.target.destroyed}
    figures = [
        Figure(percent(odds.hit), f"hit, on {needed}+", "accent"),
        Figure(f"{float(usual):.1f}", f"{harm}, if hit"),
        *(Figure(percent(chance), fate, "bad" if chance else "muted") for fate, chance in fates.items()),
    ]
    return Chances(figures, f"{title} on a hit", odds.on_hit, _risk(odds.attacker), odds.exact)


def _figures(fate: Prospect) -> list[Figure]:
    """Return the odds card's figures for one unit, leaving out what cannot happen at all."""
    amounts = ((mean(fate.casualties), "BR lost", "text"), (fate.gain, "BR gained", "good"))
    chances = ((fate.routs, "to rout"), (fate.destroyed, "destroyed"), (fate.shaken, "lose heart"))
    return [
        *(Figure(f"{float(amount):.1f}", caption, tone) for amount, caption, tone in amounts if amount),
        *(Figure(percent(chance), caption, "bad") for chance, caption in chances if chance),
    ]


def ability_chances(odds: AbilityOdds, names: Sequence[str]) -> Chances:
    fates = list(odds.fates.values())
    if len(fates) == 1:
        chart = fates[0].casualties if len(fates[0].casualties) > 1 else {}
        return Chances(_figures(fates[0])[:4], "Casualties", chart, exact=odds.exact)
    lines = [
        f"{name}: {', '.join(f'{each.value} {each.caption}' for each in _figures(fate))}"
        for name, fate in zip(names, fates, strict=True)
        if _figures(fate)
    ]
    sums = {
        "BR lost in all": sum(mean(f.casualties) for f in fates),
        "units rout": sum(f.routs for f in fates),
    }
    totals = [Figure(f"{float(amount):.1f}", what) for what, amount in sums.items() if amount]
    more = [f"and {len(lines) - _MOST_LISTED} more"] if len(lines) > _MOST_LISTED else []
    return Chances(totals, risk="\n".join(lines[:_MOST_LISTED] + more), exact=odds.exact)
