"""Proofs to read for a game on one heap whose sequence is a word with exponents."""
