"""Theorems as Lean 4 files. Each kind's `lean` stage fills an `Export`, and rests on the `library`."""
