"""The grid's forms."""
