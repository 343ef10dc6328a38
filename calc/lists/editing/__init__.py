"""Changing a deck: cards in and out, tags, the commander, and what a new list keeps from an old one.

Some functions take the deck twice: `stored` is what they change, and `seen` is the same deck, entry for entry, with
card data laid over it, by which names are looked up. Without card data, pass one deck for both.
"""
