"""The grid's commands."""
