"""The ways to get a number. Only `calc.queries` chooses between them."""
