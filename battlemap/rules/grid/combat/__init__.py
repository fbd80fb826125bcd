"""What every kind of harm shares: targets, ambush, casualties and morale."""
