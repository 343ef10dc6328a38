"""Results and notes as English, with no command in it."""
