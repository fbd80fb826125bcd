"""What every rule system shares: dice, questions, modifiers, events and exact odds."""
