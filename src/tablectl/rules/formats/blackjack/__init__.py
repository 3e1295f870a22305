"""A table's side of blackjack."""
