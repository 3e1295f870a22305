"""Elimination blackjack as a format: eliminations and playoffs, qualifiers and the final."""
