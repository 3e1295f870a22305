"""Values: cards, amounts, houses, commands, events and views."""
