"""The window's frame: launching, the welcome screen, menus, docks, saving and the battle's page."""
