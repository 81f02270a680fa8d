"""Fast tables. Nothing here is trusted by a proof."""
