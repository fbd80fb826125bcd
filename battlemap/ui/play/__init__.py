"""What Play has in every mode: the open battle, the log, the bars and the victory panel."""
