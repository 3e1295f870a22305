"""The pages that set up the box itself, from a phone. None of them needs a night."""
