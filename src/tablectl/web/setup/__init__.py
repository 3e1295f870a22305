"""Creating an event, changing its rules and levels, and importing organisers' files."""
