"""The client's state, and every way that it changes. Nothing here does I/O or reads a clock.

    update(model, input) -> (new model, effects)

Start with these:

    state.py       the model: at the start screen, connecting, or at a table
    inputs.py      all that can happen to it
    effects.py     all that it can ask of the outside world
    update.py      the one entry point, which passes each input to one of the files below

    from_host.py   what a message from the host changes
    commands.py    every command, and when it is offered; moves.py, owner.py, claims.py,
                   past_hands.py, tables.py and leaving.py carry them out
    auto_play.py   the switch that makes the moves that cost nothing
    moments.py     an all-in, a bluff, an exact 15, knock-outs, a rising ante and the last hand
    questions.py   what a command may ask first; answers.py takes the answers
    form.py        the set-up form; set_up.py fills it in and submits it
    start.py       the start screen
    language.py    choosing a language; vocabulary.py reads the words that are typed in it
    notes.py       the facts that a person is told, which view/ puts into words
    lesson.py      `fifteen learn`: a layer over all this, which the rest knows nothing of
"""
