"""300,000 hands from a clumsy dealer, at every house: no crash, no dead end, no chip unaccounted for."""

from benchmarks.clumsy_dealer.run import measure

__all__ = ["measure"]
