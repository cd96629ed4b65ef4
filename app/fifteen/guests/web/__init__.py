"""Guests who come in a browser. docs/GUESTS.md has the design and the limits.

    serve.py     the process: its connections; files.py has the page's files
    http.py      reads and checks requests, and writes responses
    tabs.py      each load of the page: its key, and what it may ask; box.py is the encryption
    lobby.py     all the guests: how many may be here
    entry.py     asks the host who a browser is, and follows its claim to a seat
    guest.py     one guest's client, and the reports of whether their phone is heard

The browser's side is `link.js` and `box.js`, in `fifteen_client/web/page/`.
"""
