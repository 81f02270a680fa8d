"""The studies of the workflow: their settings, their jobs and their tables."""
