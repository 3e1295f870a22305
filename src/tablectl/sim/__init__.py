"""Simulated devices that speak the real protocols, and a simulated dealer who uses them."""
