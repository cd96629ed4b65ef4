"""The host's end of a way in, with a thread in place of the guests' process."""

import multiprocessing
import socket
import threading

from fifteen.guests.door import Door, _GuestsProcess
from fifteen.guests.pipe import Sender, receive_all


async def test_a_guest_who_comes_as_the_process_exits_is_given_to_a_new_one(tmp_path):
    door, taken, may_exit = Door("ssh", None, tmp_path, lambda: None), [], threading.Event()

    def take_one_guest(arrivals, number):
        with arrivals:
            arrival, peer = next(receive_all(arrivals))
            taken.append((number, arrival.address))
            peer.sendall(b"hello")
            peer.close()
        may_exit.wait()  # it still counts as alive, and takes nobody

    def start_process():
        outward, arrivals = multiprocessing.Pipe()
        process = threading.Thread(target=take_one_guest, args=[arrivals, len(taken)], daemon=True)
        process.start()
        return _GuestsProcess(process, Sender(outward))

    door._start_process = start_process
    for address in ("first", "second"):
        guest, peer = socket.socketpair()
        with guest:
            guest.settimeout(10)
            door.take(peer, address)
            assert guest.recv(5) == b"hello"
    may_exit.set()
    door.close()
    assert taken == [(0, "first"), (1, "second")]
