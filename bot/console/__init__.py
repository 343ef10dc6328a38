"""The same commands without Discord: one at a time, in a batch, or at a prompt."""
