"""The location battle's cards and tracks."""
