"""Compute, guess, attack, prove: one module for each kind of game."""
