"""The results folder: schemas, atomic writes, the manifest and queries."""
