"""What a grid battle is made of: units, machines, terrain and house rules."""
