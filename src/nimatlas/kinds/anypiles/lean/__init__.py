"""A sum of any number of piles in Lean."""
