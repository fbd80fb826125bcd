"""The GM's rulings and edits, and the orders of Prepare."""
