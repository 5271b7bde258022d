"""The Model Context Protocol server. Only `server` imports the SDK, which is an optional extra."""
