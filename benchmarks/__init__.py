"""Speed and memory against their targets. Each module with a `measure` function is one benchmark."""
