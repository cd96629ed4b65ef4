"""What a person is shown, as data and whole sentences. Nothing here does I/O or reads a clock.

    view(model, voice) -> a View, which any console can draw

What is offered, what is hidden and what it is called are decided here, once. A console decides
only how it looks. words.py has `Voice`, which puts each message into the player's language.

    types.py        what a view is made of; start here
    view.py         the entry point
    game.py         puts together the view of a table, and start.py that of the start screen

    table.py        seats, cards and chips; motion.py says which are on their way
    moments.py      banners and chat bubbles
    status.py       the headline, the guidance under it, and the facts along the top
    position.py     where I stand when I am not asked; results.py says who won a hand, and why
    commands.py     each command's key and words, and which ones are on show
    buttons.py      a button in the player's language, which answers to English too
    why_not.py      why a command is not offered
    questions.py    the open question; form.py has the set-up form
    claims.py       a claim to a seat, for whoever answers it; door.py has the claimant's side
    pages.py        the rules, the last result and the table in words; standings.py has one more,
                    with awards.py
    notes.py        the log and refusals; narration.py has the game's own events
    spoken.py       what a screen reader is told as the game goes
    farewell.py     what is left on the terminal afterwards
    phone.py        what only the page in a browser shows; news.py and lobby.py have parts
    room.py         the room's screen; spotlight.py has its centre, and avatars.py its faces
    controls.py     what a console says about its own keys and lines
    lesson.py       a layer over all this, which the rest knows nothing of
"""
