"""What a person is shown, as data and whole sentences. Nothing here does I/O or reads a clock.

    view(model, voice) -> a ConsoleView, which any console can draw

What is offered, what is hidden and what it is called are decided here, once. A console (the full
screen, plain mode or a browser) decides only how it looks.

Start with these:

    types.py            what a view is made of
    view.py             the entry point
    game.py             puts together the view of a game
    start.py            puts together the view of the start screen
    words.py            `Voice`, which puts each message into the player's language

The table:

    table.py            seats, cards and chips
    motion.py           which cards and chips are on their way
    seats.py            what a player is doing, and whether their card is sealed
    avatars.py          the badge that stands for each player
    moments.py          banners and chat bubbles
    status.py           the headline, the advice under it, and the facts along the top
    guidance.py         advice for a newcomer
    position.py         where the player stands while they are not asked to move
    waits.py            what the table waits for, and for how long
    invitation.py       how others can join

Commands and questions:

    wording.py          each command's key and words
    commands.py         each command's button, and which ones are on show
    menu.py             the menu's list and its groups
    command_words.py    which command or setting some typed words stand for
    typed.py            which option was typed, and whether it came too soon
    keys.py             the names of keys, and keys of another keyboard layout
    buttons.py          a button in the player's language, which answers to English too
    controls.py         what a console says about its own keys and lines
    why_not.py          why a command is not offered
    questions.py        the open question
    form.py             the set-up form
    claims.py           a claim to a seat, for whoever answers it
    door.py             the page before a browser has a seat, and the claimant's side of a claim

The log:

    notes.py            the log and refusals
    narration.py        the play of a hand
    narrate_result.py   the end of a hand, in full
    narrate_table.py    who comes and goes, and what the owner orders
    groups.py           sentences that may begin with a list of players

Longer texts:

    pages.py            the rules, the last result and earlier hands
    table_in_words.py   the whole table in words
    standings.py        the standings
    awards.py           the awards at the end of a game
    payments.py         who would pay whom
    farewell.py         what is left on the terminal afterwards

For particular consoles:

    spoken.py           what a screen reader is told as the game goes
    phone.py            what only the page in a browser shows
    news.py             the news on a phone
    results.py          who won a hand and why, in short
    lobby.py            the styles and lengths of game on the owner's phone
    rule_cards.py       the rules on three cards
    room.py             the room's screen, which is a party's shared display
    spotlight.py        the centre of the room's screen

lesson.py, for `fifteen learn`, is a layer over all this, which the rest knows nothing of.
"""
