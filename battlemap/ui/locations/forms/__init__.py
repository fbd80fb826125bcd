"""The location battle's forms."""
