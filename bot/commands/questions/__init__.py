"""The commands that answer one question, and what they share."""
