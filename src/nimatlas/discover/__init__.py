"""Guessers: samples in, candidate claims out. They never see the rules of a game."""
