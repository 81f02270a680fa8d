"""Arguments as an answer holds and prints them."""
