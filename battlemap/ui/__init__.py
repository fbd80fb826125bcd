"""The GM's window. What is here serves both modes; each mode adds its own package."""
