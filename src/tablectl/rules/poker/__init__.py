"""The rules of one poker hand."""
