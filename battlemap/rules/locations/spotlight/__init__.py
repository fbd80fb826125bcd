"""The Party Spotlight: Critical Events, and what they do to PCs and units."""
