"""Per-turn tables: /turns, the saved ones, and decks compared by them."""
