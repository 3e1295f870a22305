"""Cards, and how hands of them rank."""
