"""What the full screen and plain mode share: the situation, its words, and the commands."""
