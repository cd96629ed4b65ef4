"""What a receiver may see. Views add public facts one by one, and never copy the hand."""

from typing import Literal

from fifteen_protocol.cards import total
from fifteen_protocol.characters import character_word
from fifteen_protocol.messages import DeckState, Seat, Spectator, TableState, Turn, You
from fifteen_protocol.rules.moves import legal_moves
from fifteen_protocol.rules.state import Entrant
from fifteen_server.game import roster
from fifteen_server.game.clock import Countdowns
from fifteen_server.game.game import Game
from fifteen_server.game.pace import quickened_pace
from fifteen_server.game.player import Player

_NO_CLOCK = Countdowns()


def public_view(
    game: Game, countdowns: Countdowns = _NO_CLOCK, deck: DeckState | None = None
) -> TableState:
    """The table as everyone sees it. Its only closed cards are those that the result shows."""
    ledger = game.ledger
    hand = game.hand
    mover = game.mover
    paused = game.paused
    entrants = {entrant.name: entrant for entrant in hand.entrants} if hand else {}
    shown = {}
    if hand and hand.result:
        shown = {outcome.name: outcome.card for outcome in hand.result.outcomes}
    turn = None
    if hand and mover and mover.seat is not None and not paused:
        turn = Turn(game.turn_id, mover.seat, legal_moves(hand), countdowns.turn)
    opener = None
    if hand and hand.opener is not None:
        opener = ledger.players[hand.entrants[hand.opener].name].seat
    carried = ledger.carried_chips()
    return TableState(
        hand=ledger.hand_number,
        phase=hand.phase if hand else "waiting",
        pot=carried + sum(entrant.stake for entrant in entrants.values()),
        seats=tuple(
            _seat(game, player, entrants.get(player.name), shown.get(player.name))
            for player in ledger.seated()
        ),
        dealer=ledger.dealer,
        turn=turn,
        opener=opener,
        carried=carried,
        spectators=tuple(_spectator(game, player) for player in ledger.spectators()),
        owner=ledger.owner,
        stage=ledger.stage,
        paused=paused,
        resumed=game.resumed,
        game=ledger.id,
        awaited=game.absences.awaited,
        barred=roster.names_kept_out(ledger),
        pace=quickened_pace(game),
        rise=game.settings.rise_after(ledger.hand_number),
        ends_in=countdowns.ends_in,
        last_hand_in=countdowns.last_hand_in,
        deck=deck,
        takes_newcomers=game.seating.takes_newcomers,
        starts_with=game.starts_with,
        claims=game.claims.questions(),
        one_more=ledger.one_more and ledger.stage == "running",
    )


def private_view(game: Game, player: Player) -> You | None:
    """The player's own seat and card: the only place where an unshown card is read."""
    if player.seat is None:
        return None
    if game.hand and player.card_withheld_in != game.ledger.hand_number:
        for entrant in game.hand.entrants:
            if entrant.name == player.name and entrant.closed:
                cards = (entrant.closed, *entrant.open)
                return You(player.seat, entrant.closed, total(cards, game.hand.values))
    return You(player.seat)


def _spectator(game: Game, player: Player) -> Spectator:
    return Spectator(
        player.name,
        queued=player.status == "queued",
        may_sit=game.seating.may_ask_to_sit(player),
        away=player.is_away,
    )


def _seat(game: Game, player: Player, entrant: Entrant | None, shown: str | None) -> Seat:
    assert player.seat is not None
    status: Literal["waiting", "playing", "passed"]
    if entrant is None:
        status = "waiting"
        entrant = Entrant(player.name, player.chips)
    elif entrant.live:
        status = "playing"
    else:
        status = "passed"
    is_being_sealed = (
        game.sealed and game.waits_for == "deal" and player.seat in game.sealed.log.sealed
    )
    # Once the hand is paid, the ledger has the stack, with any refund.
    chips = entrant.chips if game.ledger.in_hand else player.chips
    # The first fields go by position: with more keywords, Python builds a dict for each call.
    return Seat(
        player.seat,
        player.name,
        chips,
        entrant.bet,
        status,
        entrant.open,
        card=shown,
        stake=entrant.stake,
        last=entrant.last,
        bot=player.bot,
        connected=player.connected,
        sitting_out=player.status != "playing",
        leaving=game.seating.is_leaving(player),
        sealed=entrant.sealed or bool(is_being_sealed and entrant.live),
        forfeit=entrant.forfeit,
        away=player.is_away,
        character=character_word(player.name) if player.level == "normal" else None,
    )
