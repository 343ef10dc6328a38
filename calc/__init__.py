"""Exact odds of any draw: the mathematics and the deck-list readers."""
