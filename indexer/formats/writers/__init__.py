"""Write papers in the formats of `exports.py`, and as formatted citations."""
