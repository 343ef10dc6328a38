"""Exact counting. docs/engine.md explains it."""
