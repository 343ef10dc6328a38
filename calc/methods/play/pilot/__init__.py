"""Good play, quickly, for questions that are too wide to solve."""
