"""The rule systems: pure functions, with no Qt, files, clock or randomness of their own."""
