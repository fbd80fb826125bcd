"""What abilities and spells do, and the words for it."""
