"""Scenes about how a connection ends, and whether a client should come back."""

from contextlib import suppress

import msgspec

from fifteen.authors.check.scenes.frames import plain_hands
from fifteen.authors.check.scenes.turns import first_turn
from fifteen.authors.check.stage import Stage
from fifteen.authors.check.subject import Failure, Skipped
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import Error
from fifteen_protocol.requests import LastHand
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import temporary_certificate


async def end_of_game(stage: Stage) -> None:
    await plain_hands(stage, hands=1)
    await stage.subject.expect_clean_exit()


async def over_but_open(stage: Stage) -> None:
    await stage.open(hands=None, players=2)
    await stage.seat_rival("Ada", bot=False)
    await stage.admit()
    await stage.rival_sends("Ada", LastHand())
    await stage.play(then_close=False)
    if not stage.subject.hello.bot:
        raise Skipped("it is not a bot, so it may wait for a new game")
    await stage.subject.expect_clean_exit()


async def too_late(stage: Stage) -> None:
    await stage.open("Ada", "Boris", hands=1, players=2)
    await stage.reach_turn()  # the rivals play it all
    await stage.admit()
    await stage.play()
    await stage.subject.expect_clean_exit()


async def refused_hello(stage: Stage) -> None:
    await stage.subject.greet()
    await _close_with(stage, Error("full", "There is no room even to watch.", closing=True))
    await stage.subject.expect_to_stop("`full`")


async def replaced(stage: Stage) -> None:
    await _answer_one_turn(stage)
    await stage.seat_rival("Twin", token=stage.subject.token)
    await stage.flush()
    stage.cut_link()
    await stage.subject.expect_to_stop("`replaced`")


async def host_stops(stage: Stage) -> None:
    await _answer_one_turn(stage)
    await stage.stop(ProtocolError("host_closed", "The host has stopped the game."))
    await stage.subject.expect_to_stop("`host_closed`")


async def unknown_code(stage: Stage) -> None:
    await _answer_one_turn(stage)
    await _close_with(stage, Error("new_code", "This is from a later version.", closing=True))
    await stage.subject.expect_to_stop("a closing error that is not marked retry")


async def rejoin(stage: Stage) -> None:
    await _answer_one_turn(stage)
    stage.cut_link()
    await _expect_rejoin(stage)


async def retry(stage: Stage) -> None:
    await _answer_one_turn(stage)
    await _close_with(stage, Error("internal", "The host hit a bug: connect again.", closing=True))
    stage.cut_link()
    await _expect_rejoin(stage)


async def impostor(stage: Stage) -> None:
    await _answer_one_turn(stage)
    subject = stage.subject
    if not subject.uses_tls:
        stage.cut_link()
        raise Skipped("it does not use TLS")
    subject.admission = Admission(temporary_certificate())
    stage.cut_link()
    token = None
    with suppress(Failure, Skipped):  # it is right to stay away, or to hang up at the handshake
        token = (await subject.greet_again()).token
    if token == subject.token:
        raise Failure("no `token` for a certificate that did not issue it", "the token")


async def _answer_one_turn(stage: Stage) -> None:
    """Take the client's first move and drop it, as if it was lost with the connection."""
    await first_turn(stage)
    await stage.answer()


async def _close_with(stage: Stage, error: Error) -> None:
    await stage.send([msgspec.to_builtins(error)])
    stage.subject.connection.close(None)


async def _expect_rejoin(stage: Stage) -> None:
    hello = await stage.subject.greet_again()
    if hello.token != stage.subject.token:
        raise Skipped("rejoining is optional, and it came back without its token")
    await stage.admit(hello)
    await stage.flush()
    await stage.pass_on(await stage.answer(", as the first was lost with the connection"))
    await stage.play()
