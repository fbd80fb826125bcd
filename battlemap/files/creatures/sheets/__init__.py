"""Creatures in spreadsheets: CSV files and workbooks."""
