"""The question language: text to syntax tree."""
