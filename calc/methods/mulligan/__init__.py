"""Mulligans, played exactly: London, redraws and swaps, each with the best choices."""
