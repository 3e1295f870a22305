"""The durable record of a night."""
