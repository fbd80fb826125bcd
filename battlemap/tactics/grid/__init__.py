"""The autopilot of grid battles."""
