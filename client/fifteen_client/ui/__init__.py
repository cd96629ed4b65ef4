"""What the full screen (screen/) and plain mode (plain/) share. Each of those two is a Console.

Coming in, presenter.py puts each message into the Situation, and tells the console what changed.
Going out, a console turns keys or words into one of commands.py, and actions.py carries it out:
it asks a question from questions.py, or sends a request through the presenter.
"""
