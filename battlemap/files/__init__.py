"""Scenarios, scripts, the shipped library and the battle file."""
