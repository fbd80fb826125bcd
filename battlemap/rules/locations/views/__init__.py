"""A location battle as the GM, the players and the report see it."""
