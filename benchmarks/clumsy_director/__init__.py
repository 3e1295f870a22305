"""1,000 nights from a clumsy director, at every house: no crash, no dead end, no cent unaccounted for."""

from benchmarks.clumsy_director.run import measure

__all__ = ["measure"]
