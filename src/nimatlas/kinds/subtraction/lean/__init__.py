"""One subtraction game in Lean, and what other games on one heap share with it."""
