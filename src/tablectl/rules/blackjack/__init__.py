"""Elimination blackjack: one hand, and the contest that a table plays."""
