"""What a game is: its notation, its rules, and a plain, slow reference solver."""
