"""Sockets: listening, admitting a peer, and carrying its frames."""
