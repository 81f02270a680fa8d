"""A one-heap game in Lean."""
