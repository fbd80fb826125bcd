"""The autopilot, which chooses ordinary orders, and the forecast, which lets it play many times over."""
