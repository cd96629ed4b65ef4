"""Guests who come in a browser. docs/GUESTS.md has the design and the limits.

    serve.py     the process: its connections, and the page's files
    http.py      reads and checks requests, and writes responses
    tabs.py      each load of the page: its key, and what it may ask; box.py is the encryption
    lobby.py     all the guests: how many may be here, and which seat each comes back to
    guest.py     one guest's client, and what happens when their phone goes silent

The browser's side is `link.js` and `box.js`, in `fifteen_client/web/page/`.
"""
