"""Everything with side effects: commands, Discord, the console, storage and card data."""
