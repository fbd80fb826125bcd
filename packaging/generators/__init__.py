"""The scripts that packaging/generate.py runs. Each writes files that are kept in the repository."""
