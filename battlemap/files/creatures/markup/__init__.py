"""Creatures in text that is neither JSON nor a table: stat blocks, Markdown, YAML and XML."""
