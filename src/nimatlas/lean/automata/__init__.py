"""Statements about numbers, proved in Lean by automata. Python finds each table, and the kernel checks it."""
