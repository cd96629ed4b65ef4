"""What is on the game screen besides the table. Keys change it, and drawing only reads it."""

from collections import deque
from dataclasses import dataclass, field

from fifteen_client.text.words import Line, Page
from fifteen_client.ui.screen.dialog import Dialog


@dataclass
class Display:
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=200))
    page: Page | None = None
    scroll: int = 0
    dialog: Dialog | None = None
    notice: str = ""
