"""What the keys mean, and the screens."""
