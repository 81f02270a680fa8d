"""Octal games, and other games on one heap."""

OPTIONS = ("solve --to", "move --certificate")
CERTIFICATES = ("heap", "conjecture")
