"""A new kind of condition is one entry in `CONDITIONS`."""
