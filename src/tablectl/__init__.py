"""The controller of a real card table."""
