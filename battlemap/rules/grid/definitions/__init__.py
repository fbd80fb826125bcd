"""What abilities and spells are, as data, and the reasons that events give."""
