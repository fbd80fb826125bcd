"""What Play has in every mode: the open battle, the GM's map, the log, the bars and the cards."""
