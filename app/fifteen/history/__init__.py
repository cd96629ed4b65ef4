"""The games on this computer, whether they were hosted, played alone or joined."""
