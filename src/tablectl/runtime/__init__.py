"""A running box: one queue, one owner of the state, and its outputs."""
