"""The files and text that people bring or type."""
