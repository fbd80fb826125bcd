"""The location battle's commands."""
