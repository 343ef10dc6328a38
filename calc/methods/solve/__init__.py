"""The question backwards: how many copies, how many cards seen, or which split."""
