"""The screens before a game, as rows: the menu, the set-up, and the questions that go with them."""

from fifteen_client.screen.dialogs import FormDialog, ListDialog, TextDialog
from fifteen_client.screen.form_rows import draw_form, form_buttons
from fifteen_client.screen.menu import draw_key, draw_list, draw_page
from fifteen_client.screen.rows import (
    BOX_ENDS,
    BOX_SIDES,
    Row,
    beside,
    blank_rows,
    box,
    fit,
    flowed,
    joined,
    paragraph,
    spread,
)
from fifteen_client.screen.state import ScreenState, warning_for
from fifteen_client.screen.table.cards import draw_cards
from fifteen_client.view import controls as words
from fifteen_client.view.types import SavedGameView, StartView
from fifteen_client.view.words import Page, Voice

_WIDEST_MENU = 71
_WIDEST_FORM = 80
_WIDEST_QUESTION = 50
_WIDEST_PLAYER = 46
_USUAL_HEIGHT = 20  # so that the title stays still as rows come and go below it
_QUESTION_HEIGHT = 10
_MOST_WARNING_ROWS = 4
_PICTURE_WIDTH = 19
_PICTURE_HEIGHT = 5


def draw_start(view: StartView, state: ScreenState, width: int, height: int) -> list[Row]:
    """Draw whichever of these screens is open, in the middle of the window."""
    dialog = state.dialog
    warning = warning_for(view, state)
    usual_height = _USUAL_HEIGHT
    if isinstance(dialog, FormDialog):
        inner = min(width, _WIDEST_FORM)
        rows = _form(dialog, view.voice, warning, inner, height)
    elif isinstance(dialog, ListDialog):
        inner = min(width, _WIDEST_FORM)
        rows = _list(view, dialog, warning, inner, height)
    elif isinstance(dialog, TextDialog) and dialog.question.title:
        inner = min(width, _WIDEST_QUESTION)
        usual_height = _QUESTION_HEIGHT
        rows = _question(view, dialog, warning, inner)
    elif view.page:
        inner = min(width - 2, _WIDEST_FORM)
        rows = _page(view.page, state.page_number, view.voice, inner, height)
    else:
        inner = min(width - 2, _WIDEST_MENU)
        rows = _menu(view, state, warning, inner, height)
    top = blank_rows((height - max(len(rows), usual_height)) // 2)
    return [fit(fit(row, inner), width, "centre") for row in top + rows[-height:]]


def _menu(view: StartView, state: ScreenState, warning: str, width: int, height: int) -> list[Row]:
    voice = view.voice
    dialog = state.dialog
    title = _title(view, width)
    below: list[Row] = [[]]
    if isinstance(dialog, TextDialog):
        submit = draw_key("enter", dialog.question.submit_label, voice)
        below.append(dialog.field.row(f"{dialog.question.text}: ", width))
        below.append(joined([submit, draw_key("escape", words.BACK, voice)]))
    elif not warning:
        for text, tone in view.remarks:
            below += paragraph(tone, text, width)
    below += paragraph("warning", warning, width)

    room = max(height - len(title) - len(below), 3)
    default = view.options[0] if view.options else None
    marked = state.mark.among(view.options, default)
    options = draw_list(view.options, marked, voice, width, room, columns=False)
    return [*title, *options, *below]


def _title(view: StartView, width: int) -> list[Row]:
    """Two cards, with the game's name and tagline beside them."""
    cards = draw_cards(["7h", "8s"], _PICTURE_HEIGHT, _PICTURE_WIDTH)
    room = width - _PICTURE_WIDTH - 2
    name: Row = [("strong", view.title)]
    if len(view.title) > room:  # its letters are spaced out, where they can be
        name = [("strong", view.title.replace(" ", ""))]
    tagline = paragraph("quiet", view.tagline, room)
    text = [name, [], *tagline]
    if len(tagline) == 1:
        text.insert(0, [])
    return [*beside([cards, text], gap=2), []]


def _page(page: Page, number: int, voice: Voice, width: int, height: int) -> list[Row]:
    below = [draw_key("escape", words.BACK, voice)]
    lines = draw_page(page, number, voice, width - BOX_SIDES, height - len(below) - BOX_ENDS)
    return [*box([("strong", page.title)], lines, width, "quiet"), *below]


def _question(view: StartView, dialog: TextDialog, warning: str, width: int) -> list[Row]:
    question = dialog.question
    inner = width - BOX_SIDES
    field = dialog.field.row(f"{question.text}: ", inner)
    lines = [[], field, [], *paragraph("quiet", question.note, inner)]
    submit = draw_key("enter", question.submit_label, view.voice)
    leave = draw_key("escape", words.BACK if view.options else words.QUIT, view.voice)
    return [
        *box([("strong", question.title)], lines, width),
        joined([submit, leave]),
        *paragraph("warning", warning, width),
    ]


def _warning_rows(warning: str, width: int) -> list[Row]:
    return paragraph("warning", warning, width)[:_MOST_WARNING_ROWS]


def _form(dialog: FormDialog, voice: Voice, warning: str, width: int, height: int) -> list[Row]:
    below = [*flowed(form_buttons(dialog, voice), width), *_warning_rows(warning, width)]
    return draw_form(dialog, voice, width, height - len(below)) + below


def _list(view: StartView, dialog: ListDialog, warning: str, width: int, height: int) -> list[Row]:
    """A question and its answers, with the saved game if it is about one."""
    voice = view.voice
    options = dialog.question.options
    text = dialog.question.text
    choices = draw_list(options, dialog.marked, voice, width, len(options), columns=False)
    below = [
        [],
        *choices,
        [],
        draw_key("escape", words.BACK, voice),
        *_warning_rows(warning, width),
    ]
    if view.saved_game is None:
        return [*paragraph("strong", text, width), *below]
    lines = _saved_game(view.saved_game, voice, width - BOX_SIDES, height - len(below) - BOX_ENDS)
    return [*box([("strong", text)], lines, width), *below]


def _saved_game(game: SavedGameView, voice: Voice, width: int, height: int) -> list[Row]:
    rows: list[Row] = [[("strong", game.heading)], *paragraph("quiet", game.summary, width), []]
    room = height - len(rows)
    shown = game.players
    if len(shown) > room:
        shown = shown[: room - 1]  # the last row says how many more there are
    for name, remark, stack, net in shown:
        player: Row = [("", name), ("quiet", f" {remark}")]
        figures = [("strong", f" {stack}"), (_style_of_net(net), f" {net:>+5}")]
        rows.append(spread(player, figures, min(width, _WIDEST_PLAYER)))
    left_out = len(game.players) - len(shown)
    if left_out:
        rows.append([("quiet", voice.say(words.and_more(left_out)))])
    return rows


def _style_of_net(net: int) -> str:
    if net == 0:
        return "quiet"
    return "good" if net > 0 else "bad"
