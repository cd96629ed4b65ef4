"""Plain mode, for screen readers and pipes: typed lines become inputs, and a view becomes lines.

console.py runs it. reading.py says which input a line means, and stdio.py where lines come from.
"""
