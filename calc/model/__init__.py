"""Plain data: cards and decks, games, costs, zones, and a question bound to a deck."""
