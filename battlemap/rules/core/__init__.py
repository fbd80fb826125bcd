"""What every rule system shares: dice, questions, modifiers, the log and exact odds."""
