"""Reads cards' rules text: lands' colours, effects and roles."""
