"""How an answer can be checked by hand: its formula, and the shortcuts that would have got it wrong."""
