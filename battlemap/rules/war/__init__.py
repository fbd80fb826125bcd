"""A war: armies that march between places, and the battles that they leave behind. The rules are our own."""
