"""What each command does, with no knowledge of Discord or the console."""
