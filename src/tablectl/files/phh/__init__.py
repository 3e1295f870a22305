"""Poker hand histories in the PHH format: read, played through the engine, and written."""
