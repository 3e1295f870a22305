"""Enrolling a deck, counting it off, and replacing a card."""
