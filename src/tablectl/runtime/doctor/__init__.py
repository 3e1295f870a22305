"""Finds what is wrong with a table's computer and devices."""
