"""Cards, names and events in words. The screen, the log and the history all use these."""
