"""A room's link: the floor's broker, and each end of the connection."""
