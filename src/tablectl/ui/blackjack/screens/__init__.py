"""Blackjack on the wall and the dealer's screen."""
