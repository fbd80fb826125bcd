"""The levers with which the search for odds changes a grid battle."""
