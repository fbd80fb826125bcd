"""Where each module of the first release has gone, so that a program's imports keep working."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# By old path: the modules that now hold its names. A few of these paths are still in use.
MOVED = {
    "drawing.backdrop": "drawing.locations.backdrop",
    "drawing.contours": "drawing.grid.contours",
    "drawing.grid_looks": "drawing.grid.looks",
    "drawing.grid_scene": "drawing.grid.scene",
    "drawing.job": "drawing.background_job",
    "drawing.location_scene": "drawing.locations.scene",
    "drawing.places": "drawing.locations.places",
    "drawing.scenery": "drawing.grid.scenery",
    "drawing.siegeworks": "drawing.grid.machines_and_walls",
    "drawing.sprites": "drawing.sprites",
    "drawing.terrain": "drawing.grid.terrain",
    "rules.core.log": "rules.core.views narration.log narration.workings",
    "rules.core.overlay": "rules.core.overlay",
    "rules.core.preparing": "rules.core.gm.preparing rules.core.names",
    "rules.core.sight": "rules.core.views",
    "rules.core.system": "narration.presenter",
    "rules.core.table": "rules.core.table",
    "rules.core.umpiring": "rules.core.gm.battle_settings",
    "rules.grid.ability": "rules.grid.abilities.definition",
    "rules.grid.actions": "rules.grid.turns.actions",
    "rules.grid.armoury": "rules.grid.scenario.machine_specs",
    "rules.grid.attack": "rules.grid.combat.attack",
    "rules.grid.bitboard": "rules.grid.model.bitboard",
    "rules.grid.cards": "rules.grid.model.unit_card",
    "rules.grid.casualties": "rules.grid.combat.casualties rules.grid.combat.survivors",
    "rules.grid.commanders": "rules.grid.gm.commanders rules.grid.gm.interlude",
    "rules.grid.crews": "rules.grid.siege.crews rules.grid.siege.gates",
    "rules.grid.deeds": "rules.grid.abilities.effects",
    "rules.grid.deploying": "rules.grid.gm.deploying",
    "rules.grid.editing": "rules.grid.gm.unit_edits",
    "rules.grid.features": "rules.grid.model.markers rules.grid.model.interlude rules.grid.model.objective",
    "rules.grid.field": "rules.grid.model.terrain",
    "rules.grid.figures": "rules.grid.model.figures",
    "rules.grid.geometry": "rules.grid.model.geometry",
    "rules.grid.groundwork": "rules.grid.gm.map_editing",
    "rules.grid.hiding": "rules.grid.combat.ambush",
    "rules.grid.house_rules": "rules.grid.model.house_rules",
    "rules.grid.landscape": "rules.grid.scenario.terrain_specs",
    "rules.grid.lore": "rules.grid.abilities.uses",
    "rules.grid.machine_edits": "rules.grid.gm.machine_edits",
    "rules.grid.machines": "rules.grid.model.machine",
    "rules.grid.matchup": "rules.grid.combat.attack_modifiers",
    "rules.grid.morale": "rules.grid.combat.morale",
    "rules.grid.movement": "rules.grid.movement.moving",
    "rules.grid.muster": "rules.grid.scenario.unit_specs",
    "rules.grid.objectives": "rules.grid.turns.victory rules.grid.turns.story",
    "rules.grid.odds": "rules.grid.combat.odds",
    "rules.grid.orders": "rules.grid.orders",
    "rules.grid.phrasing": "rules.grid.abilities.wording",
    "rules.grid.players": "rules.grid.views.players",
    "rules.grid.proposals": "rules.grid.movement.flight_and_charge",
    "rules.grid.ramparts": "rules.grid.movement.walls",
    "rules.grid.reach": "rules.grid.movement.reach",
    "rules.grid.report": "rules.grid.views.report",
    "rules.grid.reserves": "rules.grid.turns.reserves",
    "rules.grid.rounds": "rules.grid.turns.rounds rules.grid.turns.victory",
    "rules.grid.routes": "rules.grid.movement.paths",
    "rules.grid.rulings": "rules.grid.gm.rulings",
    "rules.grid.scenario": "rules.grid.scenario.reading",
    "rules.grid.secrets": "rules.grid.views.secrets",
    "rules.grid.siege": "rules.grid.siege.wall_attacks",
    "rules.grid.soundness": "rules.grid.scenario.validation",
    "rules.grid.standing": "rules.grid.abilities.modifiers",
    "rules.grid.state": "rules.grid.model.state rules.grid.model.unit",
    "rules.grid.system": "rules.grid.rulebook",
    "rules.grid.table": "rules.grid.model.table",
    "rules.grid.targeting": "rules.grid.combat.targets",
    "rules.grid.telling": "narration.grid.presenter",
    "rules.grid.timed": "rules.grid.abilities.timed_modifiers",
    "rules.grid.triggers": "rules.grid.abilities.triggers",
    "rules.grid.umpiring": "rules.grid.gm.battle_settings",
    "rules.grid.upkeep": "rules.grid.views.cache",
    "rules.grid.view": "rules.grid.views.gm",
    "rules.grid.vocabulary": "rules.grid.abilities.vocabulary",
    "rules.grid.writing": (
        "rules.grid.scenario.writing rules.grid.scenario.next_battle rules.grid.model.unit_card"
    ),
    "rules.locations.activation": "rules.locations.turns.activation",
    "rules.locations.aftermath": "rules.locations.turns.after_battle",
    "rules.locations.attacks": "rules.locations.combat.attack",
    "rules.locations.book": "rules.locations.model.book",
    "rules.locations.charting": "rules.locations.gm.map_editing",
    "rules.locations.checks": "rules.locations.combat.checks",
    "rules.locations.clash": "rules.locations.combat.attack_modifiers",
    "rules.locations.consequences": "rules.locations.spotlight.consequences",
    "rules.locations.deploying": "rules.locations.gm.deploying",
    "rules.locations.editing": "rules.locations.gm.unit_edits",
    "rules.locations.engagements": "rules.locations.movement.engagements",
    "rules.locations.figures": "rules.locations.model.figures",
    "rules.locations.house_rules": "rules.locations.model.house_rules",
    "rules.locations.layout": "rules.locations.model.layout",
    "rules.locations.losses": "rules.locations.combat.losses",
    "rules.locations.movement": "rules.locations.movement.moving",
    "rules.locations.muster": "rules.locations.scenario.unit_specs",
    "rules.locations.odds": "rules.locations.combat.odds",
    "rules.locations.orders": "rules.locations.orders",
    "rules.locations.party": "rules.locations.spotlight.party",
    "rules.locations.players": "rules.locations.views.players",
    "rules.locations.region": "rules.locations.model.region",
    "rules.locations.report": "rules.locations.views.report",
    "rules.locations.reroll": "rules.locations.spotlight.reroll",
    "rules.locations.reserves": "rules.locations.turns.reserves",
    "rules.locations.rulings": "rules.locations.gm.rulings",
    "rules.locations.scenario": "rules.locations.scenario.reading",
    "rules.locations.soundness": "rules.locations.scenario.validation",
    "rules.locations.spotlight": "rules.locations.spotlight.critical_events",
    "rules.locations.state": "rules.locations.model.state",
    "rules.locations.system": "rules.locations.rulebook",
    "rules.locations.table": "rules.locations.model.table",
    "rules.locations.telling": "narration.locations.presenter",
    "rules.locations.tolls": "rules.locations.spotlight.harm_to_pcs",
    "rules.locations.turns": "rules.locations.turns.phases",
    "rules.locations.view": "rules.locations.views.gm",
    "rules.locations.wording": "rules.locations.spotlight.wording",
    "rules.locations.writing": "rules.locations.scenario.writing",
    "tactics.grid.blows": "tactics.grid.attack_options",
    "tactics.grid.brief": "tactics.grid.goals tactics.grid.generalship.duties",
    "tactics.grid.captain": "tactics.grid.turn_planner",
    "tactics.grid.chart": "tactics.grid.terrain_map",
    "tactics.grid.guide": "tactics.grid.where_to_go",
    "tactics.grid.harm": "tactics.grid.fighters tactics.grid.approaches tactics.grid.estimates",
    "tactics.grid.marches": "tactics.grid.marching",
    "tactics.grid.powers": "tactics.grid.ability_use",
    "tactics.grid.siegecraft": "tactics.grid.sieges",
    "tactics.grid.survey": "tactics.grid.known_field",
    "tactics.locations.marshal": "tactics.locations.turn_planner",
    "tactics.locations.prospects": "tactics.locations.estimates",
}
RENAMED = {
    "drawing.sprites": {"Look": "SpriteLook"},
    "rules.core.log": {"Entry": "LogEntry"},
    "rules.core.overlay": {"Battle": "HasUnits"},
    "rules.core.sight": {"Standing": "SideStrength", "Sheet": "PrintedCard"},
    "rules.core.system": {"Teller": "Presenter"},
    "rules.core.table": {"narration": "recording"},
    "rules.grid.ability": {
        "DEED_KEYS": "EFFECT_KEYS",
        "Standing": "AbilityModifier",
        "Outcome": "AbilityEffect",
    },
    "rules.grid.deeds": {"Doing": "Application"},
    "rules.grid.field": {"Field": "Battlefield"},
    "rules.grid.lore": {"Lore": "AbilityBook", "Teacher": "AbilityGiver"},
    "rules.grid.odds": {"Fate": "Prospect"},
    "rules.grid.orders": {"Mark": "SetMarker"},
    "rules.grid.routes": {"Route": "PlannedPath"},
    "rules.grid.standing": {"Scene": "Situation"},
    "rules.grid.telling": {"GridTeller": "GridPresenter"},
    "rules.grid.vocabulary": {"Deed": "EffectKind"},
    "rules.grid.writing": {"rating_or_nought": "scaled_rating"},
    "rules.locations.book": {
        "Entry": "BookEntry",
        "Toll": "Harm",
        "Deed": "ConsequenceKind",
        "Reading": "NumberReading",
        "Event": "CriticalEvent",
    },
    "rules.locations.charting": {"Chart": "NewMap"},
    "rules.locations.clash": {"Clash": "Matchup"},
    "rules.locations.orders": {"Drawn": "FromTable", "Survivors": "RollSurvivors"},
    "rules.locations.telling": {"LocationTeller": "LocationPresenter"},
    "rules.locations.wording": {"toll_text": "harm_text"},
    "tactics.grid.blows": {"Blow": "AttackOption", "toll": "opportunity_losses", "carry": "firing_range"},
    "tactics.grid.brief": {"Brief": "Goals", "brief_of": "goals_of"},
    "tactics.grid.captain": {"Captain": "TurnPlanner"},
    "tactics.grid.chart": {"Chart": "TerrainMap"},
    "tactics.grid.guide": {"Guide": "MarchPlanner"},
    "tactics.grid.harm": {"Way": "Approach", "Harm": "Estimate", "Ledger": "Estimator"},
    "tactics.grid.marches": {"marks": "targets_to_seek"},
    "tactics.grid.powers": {"Use": "AbilityUse"},
    "tactics.grid.siegecraft": {"Battery": "MachineAttack", "damage_to": "estimate_on"},
    "tactics.grid.survey": {"Survey": "KnownField"},
    "tactics.locations.marshal": {"Marshal": "TurnPlanner"},
}
_PREFIX = "battlemap."


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_PREFIX) or name.removeprefix(_PREFIX) not in MOVED:
            return None
        spec = _real_spec(name, path) or ModuleSpec(name, None)
        loader: Any = _Loader(spec.loader)
        spec.loader = loader
        return spec


class _Loader:
    """Loads the module, if there still is one, and lets it give the names that it has lost."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        if self._real:
            module.__loader__ = module.__spec__.loader = self._real
            self._real.exec_module(module)
        module.__getattr__ = partial(_find, module)


def _real_spec(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    finders = (each for each in sys.meta_path if not isinstance(each, _Finder))
    return next(filter(None, (each.find_spec(name, path) for each in finders)), None)


def _find(module: ModuleType, name: str) -> object:
    old, path = module.__name__.removeprefix(_PREFIX), vars(module).get("__path__")
    homes, renamed = (import_module(_PREFIX + each) for each in MOVED[old].split()), RENAMED.get(old, {})
    if name == "__all__":
        return [key for each in (module, *homes) for key in vars(each) if key[0] != "_"] + [*renamed]
    # `from package import module` asks here first, and must not set off other imports.
    if not name.startswith("_") and not (path and _real_spec(f"{module.__name__}.{name}", path)):
        for home in homes:
            if (new := renamed.get(name, name)) in vars(home):
                return vars(home)[new]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
