"""What a receiver may see. Views add public facts one by one, and never copy the hand."""

from fifteen_protocol.cards import total
from fifteen_protocol.messages import Seat, Spectator, TableState, Turn, You
from fifteen_server.game import Game
from fifteen_server.ledger import Player
from fifteen_server.rules.moves import legal_moves
from fifteen_server.rules.state import Entrant


def public_view(game: Game, seconds_left: float | None) -> TableState:
    """The same for everyone. Its only closed cards are those that the result has shown."""
    ledger, hand, mover, paused = game.ledger, game.hand, game.mover, game.paused
    entrants = {entrant.name: entrant for entrant in hand.entrants} if hand else {}
    shown = {o.name: o.card for o in hand.result.outcomes} if hand and hand.result else {}
    turn = opener = None
    if hand and mover and mover.seat is not None and not paused:
        turn = Turn(game.turn_id, mover.seat, legal_moves(hand), seconds_left)
    if hand and hand.opener is not None:
        opener = ledger.players[hand.entrants[hand.opener].name].seat
    carried = ledger.carried_chips()
    return TableState(
        hand=ledger.hand_number,
        phase=hand.phase if hand else "waiting",
        pot=carried + sum(entrant.stake for entrant in entrants.values()),
        seats=tuple(
            _seat(player, entrants.get(player.name), shown.get(player.name), paid=mover is None)
            for player in ledger.seated()
        ),
        dealer=ledger.dealer,
        turn=turn,
        opener=opener,
        carried=carried,
        spectators=tuple(Spectator(p.name, p.queued) for p in game.seating.spectators()),
        owner=ledger.owner,
        stage=ledger.stage,
        paused=paused,
        resumed=game.resumed,
    )


def private_view(game: Game, player: Player) -> You | None:
    """The player's own seat and card: the only place where an unshown card is read."""
    if player.seat is None:
        return None
    if game.hand:
        for entrant in game.hand.entrants:
            if entrant.name == player.name and entrant.closed:
                cards = (entrant.closed, *entrant.open)
                return You(player.seat, entrant.closed, total(cards, game.hand.values))
    return You(player.seat)


def _seat(player: Player, entrant: Entrant | None, shown: str | None, *, paid: bool) -> Seat:
    assert player.seat is not None
    return Seat(
        seat=player.seat,
        name=player.name,
        chips=entrant.chips if entrant and not paid else player.chips,
        bet=entrant.bet if entrant else 0,
        status="waiting" if entrant is None else "playing" if entrant.live else "passed",
        open=entrant.open if entrant else (),
        card=shown,
        stake=entrant.stake if entrant else 0,
        last=entrant.last if entrant else None,
        bot=player.bot,
        connected=player.connected,
        sitting_out=player.away,
        leaving=player.leaving,
    )
