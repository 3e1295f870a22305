"""USB readers that pose as a keyboard, and type each tag."""
