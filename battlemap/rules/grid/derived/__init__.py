"""What follows from the state: a unit's figures, the modifiers on it, and where lasting areas lie."""
