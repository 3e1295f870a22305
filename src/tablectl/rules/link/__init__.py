"""The numbered messages between tables and the floor."""
