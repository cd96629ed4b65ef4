"""What is on the game screen besides the table. Keys change it, and drawing only reads it."""

from collections import deque
from dataclasses import dataclass, field

from fifteen_client.text.words import Line, Page
from fifteen_client.ui.commands import Command
from fifteen_client.ui.screen.game.dialog import Dialog


@dataclass
class Display:
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=200))
    page: Page | None = None
    leaf: int = 0  # of a page that does not fit on one sheet
    dialog: Dialog | None = None
    drafts: dict[str, str] = field(default_factory=dict)  # what was typed, by its question
    notice: str = ""
    marked: Command | None = None  # by the arrows
    lit: str | None = None  # the key that is about to count
