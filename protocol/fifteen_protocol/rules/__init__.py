"""One hand, as pure values: no I/O, no clock and no randomness. Cards come in as inputs."""
