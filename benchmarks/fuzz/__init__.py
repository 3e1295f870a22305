"""Spoilt and costly inputs for every parser. Each must be refused, or be fit to use."""

from benchmarks.fuzz.run import measure

__all__ = ["measure"]
