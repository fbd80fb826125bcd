"""The one table in which the GM keeps the party."""
