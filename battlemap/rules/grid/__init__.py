"""Grid battles, by Rules of Engagement (5e)."""
