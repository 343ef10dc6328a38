"""Shuffles real cards and judges the bound question on them. All but `run` need numpy, so import them late."""
