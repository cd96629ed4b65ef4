"""`fifteen check`: a host that puts someone else's client through set scenes."""
