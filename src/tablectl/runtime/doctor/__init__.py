"""Looking after a table between nights: enrolling its decks, and finding what is wrong with it."""
