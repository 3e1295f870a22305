"""A simulated room in real processes, over a real broker on loopback."""
