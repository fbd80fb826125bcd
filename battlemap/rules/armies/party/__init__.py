"""The party as one table of seats, and what follows from it in each kind of battle."""
