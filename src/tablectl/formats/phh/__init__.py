"""Poker hand histories in the PHH format: reading them, and playing them through the engine."""
