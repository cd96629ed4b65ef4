"""The picture of the card table.

motion.py works out what is moving, and look.py what is on show. felt.py draws that as an oval
table, and narrow.py as a list for small screens. The other files draw the parts.
"""
