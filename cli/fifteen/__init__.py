"""The `fifteen` command: options and wiring."""
