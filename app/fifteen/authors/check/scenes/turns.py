"""Scenes about what a client is asked, and what comes between the question and the answer."""

from fifteen.authors.check.stage import Stage, agreeable
from fifteen_protocol.requests import Adjust, Pause, Resume, Say
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.moves import legal_moves
from fifteen_protocol.settings import GameSettings
from fifteen_server.game.game import Game


async def first_turn(stage: Stage, hands: int = 1) -> None:
    await stage.open("Ada", hands=hands)
    await stage.admit()
    await stage.reach_turn()


async def repeated(stage: Stage) -> None:
    await first_turn(stage)
    await stage.seat_rival("Boris", watch=True)
    await stage.play()


async def redeals(stage: Stage) -> None:
    def pass_at_first(game: Game) -> Decision:
        hand = game.hand
        if hand is None or hand.phase != "declare" or hand.opener is not None:
            return agreeable(game)
        passes = game.ledger.hand_number == 1 or hand.deals == 1
        return Decision("pass" if passes else "play")

    # The client may never pass, so it comes late, and first sees the rivals redeal without it.
    stage.rival_move = pass_at_first
    await stage.open("Ada", "Boris", hands=2, players=2)
    await stage.admit()
    await stage.play()


async def odd_results(stage: Stage) -> None:
    def go_over_and_then_pass(game: Game) -> Decision:
        assert game.hand is not None
        if game.ledger.hand_number == 1:
            return Decision("draw") if game.hand.phase == "draw" else agreeable(game)
        return Decision("pass") if game.hand.phase == "bet" else agreeable(game)

    stage.rival_move = go_over_and_then_pass
    await stage.open("Ada", "Boris", hands=2, players=2)
    await stage.admit()
    await stage.play()


async def short_all_in(stage: Stage) -> None:
    def bet_big(game: Game) -> Decision:
        hand = game.hand
        opening = hand and hand.phase == "ante" and not hand.highest_bet
        return Decision("bet", 20) if opening else agreeable(game)

    stage.rival_move = bet_big
    # The deal moves on from seat 1 to the client, who is therefore asked last.
    await stage.open("Ada", "Boris", hands=1, settings=GameSettings(chips=4, ante=1), dealer=1)
    for rival in stage.game.ledger.seated():
        stage.game.ledger.buy_in(rival, 96)
    await stage.admit()
    await stage.play()


async def pot_limit(stage: Stage) -> None:
    def raise_twice(game: Game) -> Decision:
        assert game.hand is not None
        offer = legal_moves(game.hand)[-1]
        raises = offer.action == "bet" and game.hand.mover.bet < 3
        return Decision("bet", offer.min) if raises else agreeable(game)

    stage.rival_move = raise_twice
    await stage.open("Ada", hands=2, settings=GameSettings(ante=2, style="club", limit="pot"))
    await stage.admit()
    await stage.play()


async def interruptions(stage: Stage) -> None:
    await stage.open(hands=1, players=2)
    await stage.seat_rival("Ada", bot=False)  # a person, so that the table has an owner
    await stage.admit()
    await stage.reach_turn()
    act = await stage.answer()
    await stage.rival_sends("Ada", Pause(), Say("Back soon."), Adjust(hints=True), Resume())
    await stage.flush()
    await stage.pass_on(act)  # it was on its way, so it counts
    await stage.play()


async def refused_move(stage: Stage) -> None:
    await stage.open("Ada", hands=1, dealer=1)  # the client is asked first, and then Ada
    await stage.admit()
    await stage.reach_turn()
    act = await stage.answer()
    await stage.move_for_client()  # as when the clock runs out with the move on its way
    await stage.pass_on(act)
    await stage.flush()
    await stage.wait_until_quiet("the client to wait for its next turn", refuse=True)
    await stage.play()


async def asked_after_error(stage: Stage) -> None:
    await first_turn(stage)
    act = await stage.answer()
    stage.disk_is_full = True
    await stage.seat_rival("Boris", watch=True)  # a change that cannot be saved
    await stage.pass_on(act)
    stage.disk_is_full = False
    stage.table.wake()
    await stage.next_state()
    await stage.flush()
    await stage.pass_on(await stage.answer(", as the first was refused with `cannot_save`"))
    await stage.play()
