"""The location battle's panels, tools and commands."""
