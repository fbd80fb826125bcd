"""What the GM's map shows of a grid battle beyond its pieces: marks, auras and odds."""
