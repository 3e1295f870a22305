"""A house's rules, as typed settings and preset files."""
