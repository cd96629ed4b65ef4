"""Guests who have nothing installed. Each is the ordinary client, run on the host's computer.

`door.py` runs in the host's process. The rest runs in a guests' process, one for SSH and one for
browsers, which the first such guest starts. So serving a guest never holds up a table.

    door.py      passes connections to a guests' process, and takes in its clients
    process.py   the other end of that; pipe.py carries sockets between the two
    client.py    makes a guest's client
    crowd.py     whose connection is closed when there are too many
    ssh/, web/   the two ways in
"""
