"""The autopilot and the forecast in the window."""

# The commands that have buttons on the bar under the map.
PLAY_UNIT, FORECAST = "Play this unit", "Forecast…"
