"""The console for a browser: a view becomes JSON, and a tap becomes an input.

The client runs on the host's computer, and the page only draws. It holds no rules.

    console.py     runs the client, numbers its views, and takes taps
    scene.py       a view as JSON; questions.py has its open question
    room_scene.py  the same for the room's screen
    controls.py    the input that a tap on each control stands for
    page_words.py  the words that the page has of its own, and its HTML in a language
    fitting.py     keeps the JSON under a fixed size
    types.js       the same JSON, described for the type checker of the page
    page/          the files that a browser loads; start with main.js, or room.js
"""

from fifteen_client.view.words import Voice

VOICE = Voice(in_browser=True)
"""How the page speaks, apart from the language, which is each guest's own."""
