"""Manage an existing collection: back up, inspect, configure, undo, correct papers and people."""
