"""What the dealer's 32 keys mean: presses in, commands out, no I/O."""
