"""Questions in players' own words, read into the short form. docs/plain-questions.md tells how."""
