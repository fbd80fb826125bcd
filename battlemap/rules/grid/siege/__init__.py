"""War machines and their crews, walls and gates."""
