"""When abilities are set off, and the words for them."""
