"""Where cards come from: the sealed deal where any client can join in, or else a plain pick."""
