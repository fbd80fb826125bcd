"""What an army means to do as a whole, and the manoeuvres that carry it out."""
