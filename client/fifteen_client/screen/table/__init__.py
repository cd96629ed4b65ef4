"""The picture of the card table.

felt.py draws a TableView as an oval table, and narrow.py as a list for small screens. The other
files draw the parts.
"""
