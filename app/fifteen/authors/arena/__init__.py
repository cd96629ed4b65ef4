"""Measured matches between bots."""
