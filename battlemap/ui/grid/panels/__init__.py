"""The grid's cards and lists, and its bar."""
