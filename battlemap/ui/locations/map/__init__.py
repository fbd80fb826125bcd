"""What the GM's map shows of a location battle beyond its pieces: marks and odds."""
