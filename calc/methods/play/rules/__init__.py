"""The rules of play, compiled for one question. The solver, the pilot and a dealt hand all go by them."""
