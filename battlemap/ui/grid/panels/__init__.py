"""The grid's cards and lists."""
