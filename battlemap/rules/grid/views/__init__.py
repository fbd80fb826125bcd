"""A grid battle as the GM, the players and the report see it."""
