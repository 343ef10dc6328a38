"""The Discord side: everything that imports discord.py. `run.run_bot` starts it."""
