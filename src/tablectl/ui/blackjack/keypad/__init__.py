"""What the keys mean at a blackjack table."""
