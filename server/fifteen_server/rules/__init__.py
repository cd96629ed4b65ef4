"""The game as pure values: no I/O, no clock and no randomness. Cards come in as inputs."""
