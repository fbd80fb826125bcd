"""The autopilot and the forecast in the window."""
