"""The grid battle's panels, tools and commands."""
