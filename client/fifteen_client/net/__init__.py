"""Reaching a host, and keeping a seat at it."""
