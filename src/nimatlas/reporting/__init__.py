"""Pages and charts, drawn from what the store holds."""
