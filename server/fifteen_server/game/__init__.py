"""Hand after hand, with no I/O. The time and the cards are passed in."""
