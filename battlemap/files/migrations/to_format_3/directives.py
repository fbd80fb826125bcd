"""Directives and objectives, from format 2."""

from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, StepUpgrades

STATES: StateUpgrades = {}
STEPS: StepUpgrades = {}
