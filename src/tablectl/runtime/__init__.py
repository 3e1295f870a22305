"""A running box: its input queue, the state thread that alone changes the night, and its outputs."""
