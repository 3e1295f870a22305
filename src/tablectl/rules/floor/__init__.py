"""The floor: people, money and the clock."""
