# The longest period among all sets with each largest move. config.yaml explains the keys.
# Each step of `max` doubles the number of sets, and a larger one reuses the finished shards.

subtraction:
  conventions: normal
  sweeps:
    - {moves: all, max: 36, sequences: outcome, keep: totals}
    - {moves: all, max: 32, sequences: values, keep: totals}
