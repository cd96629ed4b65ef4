"""The full-screen console: keys and clicks become inputs, and a view becomes terminal cells.

    a key     terminal.py ─▶ keyboard.py ─▶ controls.py ─▶ line.py or dialogs.py ─▶ an input
    a frame   a view ─▶ game_layout.py or start_layout.py ─▶ rows.py ─▶ surface.py

screen.py joins the two, and holds the frozen state (state.py) that the first changes and the second
draws. guard.py discards keys and clicks that cannot have been meant.
"""
