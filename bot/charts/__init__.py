"""Charts: what to draw, and drawing it."""
