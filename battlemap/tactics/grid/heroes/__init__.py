"""How the autopilot plays heroes, and uses spells and powers."""
