"""Plays the cards: exactly under best play, or by a pilot past the budget. docs/play-solver.md explains how."""
