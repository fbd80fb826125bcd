"""`battlemap new`: generate a field, and draw up two armies on it."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from battlemap.cli.forecast import run_in_workers, whole_number
from battlemap.cli.output import remark, show
from battlemap.controller.systems import rule_system
from battlemap.files.characters.seats import read_players
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.files.opening import is_saved_battle, new_battle
from battlemap.files.scenarios import write_scenario
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import counted, find
from battlemap.rules.core.system import Json
from battlemap.tactics.advice import Advice
from battlemap.tactics.balance import Search, changed_scenario
from battlemap.tactics.workers import Trial


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help="a scenario (.toml or .json) or a .battle, to write")
    parser.add_argument(
        "--field", default="plain", metavar="KIND", help=f"{', '.join(FieldKind)} (default plain)"
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="another number gives another field")
    parser.add_argument(
        "--army",
        action="append",
        default=[],
        metavar="LINE",
        help='such as "Rohan: 1500 spearmen, 500 archers". Give it twice; the first army holds any walls',
    )
    parser.add_argument(
        "--player",
        action="append",
        default=[],
        metavar="LINE",
        help='such as "Ana: Ilsa, wizard 7", of the first army, or "Ana: ilsa.json" for a file from Foundry'
        " or D&D Beyond. A name alone is only handed a unit",
    )
    parser.add_argument(
        "--odds",
        type=whole_number(1, 99, "%"),
        metavar="PERCENT",
        help="the first army's chance of winning (default: as the numbers fall)",
    )
    parser.add_argument("--mode", default="grid", metavar="MODE", help="grid or locations (default grid)")
    parser.add_argument("--name", default="", help="the battle's name (default: from the field)")


def run(options: Namespace) -> int:
    out = Path(options.out)
    if out.suffix.lower() not in (".toml", ".json", ".battle"):
        raise BadInput(f"{out}: the name should end in .toml, .json or .battle")
    if os.path.lexists(out):
        raise BadInput(f"{out}: there is a file of that name already")
    kind = FieldKind(find(options.field, list(FieldKind), "field"))
    with within("--player"):
        party, left_out = read_players(options.player)
    remark(*left_out)
    wish = Wish(kind, options.seed, tuple(options.army), options.name, tuple(party))
    scenario = generated(options.mode, wish, library)
    remark(*filter(None, (read_line(army, library).note for army in options.army)))
    scenario, advice = _with_odds(scenario, options) if options.odds else (scenario, None)
    file = new_battle(scenario, options.seed)
    state = file.state_at(0)
    if is_saved_battle(out):
        file.save_copy(out)
    else:
        write_scenario(out, scenario)
    units = Counter(unit.side for unit in state.units.values())
    armies = (f"{side.name} has {counted(units[key], 'unit')}." for key, side in state.sides.items())
    report: Json = {
        "file": str(out),
        "name": state.name,
        "units": {side: units[side] for side in state.sides},
    }
    said = [f"Wrote {out}: {state.name}.", *armies]
    if advice:
        report |= {"odds": advice.report()}
        said += filter(None, (advice.story, advice.details))
    show(options, report, " ".join(said))
    return 0


def _with_odds(scenario: Json, options: Namespace) -> tuple[Json, Advice]:
    """Fit the scenario so that its first army has the chance that was asked for."""
    system = rule_system(scenario["mode"])
    trial = Trial(system.mode, system.set_up(scenario, library), seed=options.seed)
    search = Search(trial, next(iter(trial.battle.sides), ""), options.odds / 100)
    if not search.runs:
        raise BadInput("--odds: both armies need units")
    advice = search.advice(run_in_workers(search, options.out))
    if advice.proposals:
        scenario = changed_scenario(scenario, trial, advice.proposals[0].change)
    return scenario, advice
