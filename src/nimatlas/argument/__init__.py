"""What the kinds' proofs to read share. `claims/arguments` defines what such a proof holds."""
