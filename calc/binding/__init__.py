"""Ties a question to a deck: names become sets of cards, and deadlines become numbers of cards."""
