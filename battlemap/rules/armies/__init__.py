"""Armies typed in one line, drawn up on generated fields. It stands on both rule systems."""
