"""A stand-in for Discord on the loopback address, and the real bot process pointed at it."""
