"""The rules of the games and of the night. Nothing here does I/O, or reads a clock or a random source."""
