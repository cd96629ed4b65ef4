"""Clients that run on the host's computer, for guests who have nothing installed."""
