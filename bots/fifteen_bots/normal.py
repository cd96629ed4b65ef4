"""The `normal` level: sound rules of thumb, played by one of three characters.

Each bets its good cards, minds the price of a call, and stops drawing when the risk is high.
A character is only a row of numbers over those rules.
"""

from math import sqrt
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.moves import (
    DRAW,
    ENOUGH,
    PASS,
    PLAY,
    Mix,
    bet,
    blend,
    cost,
    follow_blind_bet,
    has_bet_above_least,
    highest_bet,
    raise_by,
    small_bet,
    small_blind_bet,
    stay,
    wins_ties,
)
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT, total
from fifteen_protocol.characters import character_word


class Character(NamedTuple):
    """How a bot bets. `bets` and `raises` are shares of the deck, counted from the best card."""

    blind: tuple[float, ...]  # what it may start an empty pot with, in small bets
    bets: float  # the cards with which it bets more than the least
    raises: float  # the cards with which it raises such a bet
    bluffs: float  # the chance that it does either with any other card
    sizes: tuple[float, ...]  # what it may add to a call, in pots
    calls: float  # how many cards it calls with, where 1 is sound


CAREFUL = Character(blind=(0.5, 1), bets=0.25, raises=0.1, bluffs=0, sizes=(0.5, 0.75), calls=0.8)
BOLD = Character(blind=(1, 1.5, 2), bets=0.6, raises=0.3, bluffs=0.4, sizes=(0.3, 0.6), calls=1)
CURIOUS = Character(blind=(1, 1.5), bets=0.7, raises=0.1, bluffs=0, sizes=(0.25, 0.4), calls=2)
CHARACTERS = {"careful": CAREFUL, "bold": BOLD, "curious": CURIOUS}

BARGAIN = 0.3  # a sound player calls a bet of up to this many pots with any card
CALLS_OF_A_POT = 0.5  # and a bet of one pot, heads-up, with this share of the deck
RAISABLE = 0.5  # no bot raises a bet of more than this many pots
POOR_CARD = 0.6  # a card is poor if more than this share of the deck is better
BLIND_LIMIT = 2.5  # in small bets: the most that a bot calls before the deal
BLIND_LIMIT_WINNING_TIES = 10  # a blind bet favours the seat that wins ties
LEAST_RAISE = 2  # a bet of 1 is only the price of staying in
MOST_RISKED = 0.25  # no raise takes a bot's bet past this share of its chips


def character_of(name: str) -> Character:
    """The character of the bot with this name."""
    return CHARACTERS[character_word(name)]


def normal(view: View) -> Mix:
    """The chance of each move, for the character that goes with the player's name."""
    character = character_of(view.me.name)
    match view.table.phase:
        case "ante":
            return _blind(view, character)
        case "declare":
            # A poor card hopes for a new deal, but staying in is free.
            waits = odds.outranked(view) > POOR_CARD and view.table.opener is None
            return {PASS if waits else PLAY: 1.0}
        case "bet":
            return _betting(view, character)
    return {DRAW if _should_draw(view) else ENOUGH: 1.0}


def _blind(view: View, character: Character) -> Mix:
    """Start an empty pot, or follow a bet up to a limit."""
    if not view.table.pot:
        openings = [bet(view, size * small_blind_bet(view)) for size in character.blind]
        return blend(*((opening, 1) for opening in openings))
    limit = BLIND_LIMIT_WINNING_TIES if wins_ties(view) else BLIND_LIMIT
    return {follow_blind_bet(view, limit * small_bet(view)): 1.0}


def _betting(view: View, character: Character) -> Mix:
    """Pass if the price is too high for the card. Otherwise call, or raise once."""
    outranked = odds.outranked(view)
    cheap = stay(view)
    paying = cost(view, cheap)
    price = paying / max(view.table.pot - paying, small_bet(view))  # in pots

    is_bargain = price <= character.calls * BARGAIN
    # The share of the deck that it calls with shrinks as the price and the rivals grow.
    playable = character.calls * CALLS_OF_A_POT / max(price, BARGAIN) / sqrt(len(view.rivals))
    if not is_bargain and outranked >= playable:
        return {PASS: 1.0}
    if has_bet_above_least(view) or price > RAISABLE:  # one raise each keeps the pots small
        return {cheap: 1.0}

    faces_a_raise = highest_bet(view) >= LEAST_RAISE
    strong_share = character.raises if faces_a_raise else character.bets
    chance = 1.0 if outranked < strong_share else character.bluffs
    raises = [(_raise(view, size), chance / len(character.sizes)) for size in character.sizes]
    return blend(*raises, (cheap, 1 - chance))


def _raise(view: View, pots: float) -> Move:
    """Raise by this many pots, or by as much of that as the bot can afford."""
    affordable = int(MOST_RISKED * (view.me.chips + view.me.bet))
    wanted = max(raise_by(view, pots).amount or 0, LEAST_RAISE)
    amount = min(wanted, affordable)
    return bet(view, amount) if amount > highest_bet(view) else stay(view)


def _should_draw(view: View) -> bool:
    """Draw while the risk is acceptable, unless every rival is plainly over."""
    values = view.rules.values
    lowest = min(values.values())
    # A rival's open cards give the least that they can have, unless they are over.
    floors = [total(rival.open, values) + lowest for rival in view.rivals if not rival.forfeit]
    standing = [floor for floor in floors if floor <= LIMIT]
    risk = odds.risk(view.you.total or 0, odds.unseen(view))
    return bool(standing) and risk < odds.acceptable_risk(len(standing))
