"""How many lanes a vector has."""

LANES = {16: 32, 32: 32, 64: 8}  # by the bits of each
