"""The measures that packaging/benchmark.py takes."""
