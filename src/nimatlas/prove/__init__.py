"""Checkers: a game and a claim in, a verdict out. Only they grant the status `proved`."""
