"""Blackjack's keys and screens."""
