"""The wall and the dealer's screen."""
