"""The Eccel Pepper C1, and its MUX with eight antennas."""
