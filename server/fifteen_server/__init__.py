"""The host: it runs the tables, and tells each receiver only what they may see."""
