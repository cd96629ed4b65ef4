"""The screens before a game, as rows: the menu, the set-up, and the questions that go with them."""

from fifteen_client.screen.controls import Controls
from fifteen_client.screen.dialogs import FormDialog, ListDialog, TextDialog
from fifteen_client.screen.form_rows import draw_form, form_buttons
from fifteen_client.screen.menu import draw_key, draw_list, draw_page
from fifteen_client.screen.rows import (
    Row,
    beside,
    box,
    fit,
    flowed,
    joined,
    padded,
    paragraph,
    spread,
)
from fifteen_client.screen.table.cards import draw_cards
from fifteen_client.view import controls as words
from fifteen_client.view.types import SavedGameView, StartView

_WIDEST, _WIDEST_FORM, _WIDEST_QUESTION = 71, 80, 50
_USUAL_HEIGHT = 20  # so that the title stays still as rows come and go below it
_QUESTION_HEIGHT = 10
_MOST_WARNING_ROWS = 4


def draw_start(view: StartView, controls: Controls, width: int, height: int) -> list[Row]:
    dialog, usual_height = controls.dialog, _USUAL_HEIGHT
    warning = controls.remark or (view.notice.text if view.notice else "")
    if isinstance(dialog, FormDialog | ListDialog):
        inner = min(width, _WIDEST_FORM)
        rows = _set_up(view, dialog, warning, inner, height)
    elif isinstance(dialog, TextDialog) and dialog.question.title:
        inner, usual_height = min(width, _WIDEST_QUESTION), _QUESTION_HEIGHT
        rows = _question(dialog, warning, inner, can_go_back=bool(view.options))
    elif view.page:
        inner = min(width - 2, _WIDEST_FORM)
        lines = draw_page(view.page, controls.page_number, inner - 4, height - 3)
        rows = [
            *box([("strong", view.page.title)], [], lines, inner),
            draw_key("escape", words.BACK),
        ]
    else:
        inner = min(width - 2, _WIDEST)
        rows = _menu(view, controls, warning, inner, height)
    top = padded([], (height - max(len(rows), usual_height)) // 2)
    return [fit(fit(row, inner), width, "centre") for row in top + rows[-height:]]


def _menu(view: StartView, controls: Controls, warning: str, width: int, height: int) -> list[Row]:
    cards = draw_cards(["7h", "8s"], 5, 19)
    name, tagline = [("strong", view.title)], paragraph("quiet", view.tagline, width - 21)
    text = [[], name, [], *tagline] if len(tagline) == 1 else [name, [], *tagline]
    title = [*beside([cards, text], gap=2), []]

    below: list[Row] = [[]]
    if isinstance(dialog := controls.dialog, TextDialog):
        keys = [draw_key("enter", dialog.question.submit_label), draw_key("escape", words.BACK)]
        below += [dialog.field.row(f"{dialog.question.text}: ", width), joined(keys)]
    elif not warning:
        below += [row for text, tone in view.remarks for row in paragraph(tone, text, width)]
    below += paragraph("warning", warning, width)

    room = max(height - len(title) - len(below), 3)
    marked = controls.menu.marked(view.options, view.options[0] if view.options else None)
    return [*title, *draw_list(view.options, marked, width, room, columns=False), *below]


def _question(dialog: TextDialog, warning: str, width: int, *, can_go_back: bool) -> list[Row]:
    question, inner = dialog.question, width - 4
    field = dialog.field.row(f"{question.text}: ", inner)
    lines = [[], field, [], *paragraph("quiet", question.note, inner)]
    leave = draw_key("escape", words.BACK if can_go_back else words.QUIT)
    return [
        *box([("strong", question.title)], [], lines, width, ""),
        joined([draw_key("enter", question.submit_label), leave]),
        *paragraph("warning", warning, width),
    ]


def _set_up(
    view: StartView, dialog: FormDialog | ListDialog, warning: str, width: int, height: int
) -> list[Row]:
    warning_rows = paragraph("warning", warning, width)[:_MOST_WARNING_ROWS]
    if isinstance(dialog, FormDialog):
        below = [*flowed(form_buttons(dialog), width), *warning_rows]
        return draw_form(dialog, width, height - len(below)) + below
    options, text = dialog.question.options, dialog.question.text
    below = [[], *draw_list(options, dialog.marked, width, len(options), columns=False), []]
    below += [draw_key("escape", words.BACK), *warning_rows]
    if view.saved_game is None:
        return [*paragraph("strong", text, width), *below]
    lines = _saved_game(view.saved_game, width - 4, height - len(below) - 2)
    return [*box([("strong", text)], [], lines, width, ""), *below]


def _saved_game(game: SavedGameView, width: int, height: int) -> list[Row]:
    rows: list[Row] = [[("strong", game.heading)], *paragraph("quiet", game.summary, width), []]
    room = height - len(rows)
    shown = game.players if len(game.players) <= room else game.players[: room - 1]
    for name, remark, stack, net in shown:
        tone = "good" if net > 0 else "bad" if net else "quiet"
        figures = [("strong", f" {stack}"), (tone, f" {net:>+5}")]
        rows.append(spread([("", name), ("quiet", f" {remark}")], figures, min(width, 46)))
    if more := len(game.players) - len(shown):
        rows.append([("quiet", words.and_more(more))])
    return rows
