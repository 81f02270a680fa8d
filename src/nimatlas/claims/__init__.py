"""What can be said of a game: periodicities, cases, certificates and findings."""
