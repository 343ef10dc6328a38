"""Worker processes, so that no counting, dealing or drawing happens on the bot's event loop."""
