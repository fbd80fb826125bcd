"""A meeting of enemies: drawing its battle up, deciding it, and entering what it leaves."""
