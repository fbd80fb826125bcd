"""The autopilot of location battles."""
