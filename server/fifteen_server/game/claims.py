"""Claims: someone on a phone that the game does not know says that they are one of its players.

Who may allow a claim depends on how that player stands, so it is worked out afresh after every
change. The first of these that fits decides:

    the player is here                    they answer, on the old device    at once
    their phone is silent, and was last   nobody is asked                   at once
      heard at the claimant's address
    the table waits for them              the owner answers                 at once
    their seat could be handed over       the owner answers                 once they hold no card
    none of those                         the claimant waits

"At once" includes the card, unless it is sealed. In the fourth case the card stays behind, so that
an owner cannot look at a locked phone's card. A claimant is no player, so has no seat or chips.

If the owner cannot answer, any other seated person may. If none can, the host's terminal is asked,
where the host has one and no seat.
"""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from typing import Literal, NamedTuple

from fifteen_protocol.errors import ProtocolError, require
from fifteen_protocol.events import THE_HOST, Event, Ordered
from fifteen_protocol.messages import Claim, ClaimStatus
from fifteen_protocol.phrases import Phrase
from fifteen_server.game import devices, roster
from fifteen_server.game.absences import Absences
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.names import read_alike
from fifteen_server.game.player import NewDevice, Player
from fifteen_server.game.seating import Seating

MOST_REFUSALS = 3  # for one address in a game, after which it cannot go on pestering the table
_NOT_YOURS_TO_ANSWER = Phrase("That question is not for you to answer now.")

Case = Literal["is_here", "same_address", "cut_off", "dropped", "too_soon"]


class Claimant(NamedTuple):
    """A phone that the game does not know."""

    token_hash: str
    address: str
    is_at_host: bool = False  # it is a browser on the host's own computer


class _OpenClaim(NamedTuple):
    id: int
    name: str
    claimant: Claimant
    refused_by: str | None = None


def namesake(ledger: Ledger, name: str) -> Player | None:
    """The player with this name, if their place is one that can be claimed."""
    for player in ledger.players.values():
        if read_alike(player.name, name) and _can_be_claimed(player):
            return player
    return None


def _can_be_claimed(player: Player) -> bool:
    is_being_removed = player.leaving == "kick" or player.status == "removed"
    return not (player.is_host or player.bot or player.is_onlooker or is_being_removed)


class Claims:
    """One game's open claims. A method that refuses raises ProtocolError, and changes nothing."""

    def __init__(
        self,
        ledger: Ledger,
        seating: Seating,
        absences: Absences,
        emit: Callable[[Event], None],
        has_terminal: bool,
    ) -> None:
        self._ledger = ledger
        self._seating = seating
        self._absences = absences
        self._emit = emit
        self._has_terminal = has_terminal
        self._open: dict[str, _OpenClaim] = {}  # by the hash of the claimant's token
        self._ids = count(1)
        self._refusals: Counter[str] = Counter()  # by address

    def carry_over(self, earlier: "Claims") -> None:
        """Take up the claims that were open when the game before this one ended."""
        self._open = earlier._open
        self._ids = earlier._ids

    # What can be read

    @property
    def are_settled(self) -> bool:
        """Whether no claim is open, and no place is waiting to move."""
        return not (self._open or any(p.new_device for p in self._ledger.players.values()))

    def questions(self) -> tuple[Claim, ...]:
        """The claims that wait for someone's answer."""
        if not self._open:
            return ()
        questions = (
            Claim(claim.id, claim.name, self._asked(claim), self._asks_host(claim))
            for claim in self._open.values()
        )
        return tuple(question for question in questions if question.asked or question.asks_host)

    def status(self, token_hash: str) -> ClaimStatus:
        """How the claim with this token stands."""
        claim = self._open[token_hash]
        player = namesake(self._ledger, claim.name)
        if claim.refused_by:
            return ClaimStatus("refused", claim.name, (claim.refused_by,))
        if player is None:
            return ClaimStatus("free", claim.name)
        if player.token_hash == token_hash:
            return ClaimStatus("yours", claim.name)
        if player.is_moving_to(token_hash):
            return ClaimStatus("after_hand", claim.name)
        if self._case(player, claim.claimant) == "too_soon":
            return ClaimStatus("too_soon", claim.name)
        asked = self._asked(claim)
        if asked or self._asks_host(claim):
            return ClaimStatus("asked", claim.name, asked)
        return ClaimStatus("nobody", claim.name)

    # Requests

    def make(self, name: str, claimant: Claimant) -> None:
        """Open a claim to the place of the player with this name."""
        roster.check_not_kept_out(self._ledger, claimant.address, claimant.token_hash)
        if self._refusals[claimant.address] >= MOST_REFUSALS:
            raise ProtocolError(
                "full", Phrase("Your claims have been refused too often: join under another name.")
            )
        player = namesake(self._ledger, name)
        name = player.name if player else name
        rivals = [claim.claimant for claim in self._open.values() if claim.name == name]
        # Whoever answers could not tell two claimants apart.
        if any(rival.token_hash != claimant.token_hash for rival in rivals):
            raise ProtocolError(
                "full",
                Phrase(
                    "Another device is asking for {name}'s place: try again after it.", name=name
                ),
            )
        self._open[claimant.token_hash] = _OpenClaim(next(self._ids), name, claimant)

    def withdraw(self, token_hash: str) -> None:
        """Close a claim. If it has been allowed, the place still moves."""
        self._open.pop(token_hash, None)

    def answer(self, answerer: Player, claim_id: int, *, allow: bool) -> None:
        claim = self._with_id(claim_id)
        require(answerer.name in self._asked(claim), _NOT_YOURS_TO_ANSWER)
        self._decide(claim, answerer.name, allow=allow)

    def answer_at_terminal(self, claim_id: int, *, allow: bool) -> None:
        claim = self._with_id(claim_id)
        require(self._asks_host(claim), _NOT_YOURS_TO_ANSWER)
        self._decide(claim, THE_HOST, allow=allow)

    def _with_id(self, claim_id: int) -> _OpenClaim:
        for claim in self._open.values():
            if claim.id == claim_id:
                return claim
        raise ProtocolError("not_now", Phrase("Nobody is asking for that seat any more."))

    def _decide(self, claim: _OpenClaim, by: str, *, allow: bool) -> None:
        if allow:
            self._allow(claim, by)
        else:
            self._open[claim.claimant.token_hash] = claim._replace(refused_by=by)
            self._refusals[claim.claimant.address] += 1

    # After any change

    def settle(
        self, live: Collection[str], passed: Collection[str], sealed: Collection[str]
    ) -> None:
        """Grant the claims that need no answer, and move each place that can move now.

        The arguments name those who hold a card in this hand, those who have passed with one, and
        those whose card is sealed.
        """
        self._refuse_claims_to_the_kicked()
        for claim in self._open.values():
            player = self._undecided(claim)
            if player and self._case(player, claim.claimant) == "same_address":
                self._allow(claim, None)
        for player in self._ledger.players.values():
            device = player.new_device
            if device is None or player.name in sealed:
                continue
            if not device.takes_card:
                if player.name in live:
                    continue
                if player.name in passed:
                    devices.withhold_card(player, self._ledger.hand_number)
            self._seating.move_to_new_device(player)

    def _refuse_claims_to_the_kicked(self) -> None:
        """Count a removal as the owner's refusal, or the claimant would be seated as "Ann 2"."""
        for token_hash, claim in self._open.items():
            player = self._ledger.players.get(claim.name)
            if player and player.leaving == "kick":
                self._open[token_hash] = claim._replace(refused_by=self._ledger.owner)

    def _allow(self, claim: _OpenClaim, by: str | None) -> None:
        player = self._ledger.players[claim.name]
        claimant = claim.claimant
        case = self._case(player, claimant)
        if self._absences.is_cut_off(player):
            self._absences.wait_for(self._absences.cut_off())
        takes_card = case != "dropped"
        devices.promise(player, NewDevice(claimant.token_hash, claimant.address, by, takes_card))
        if by and not takes_card and player.name in self._ledger.in_hand:
            self._emit(Ordered(by, "hand_over", player.name, player.name))

    def _undecided(self, claim: _OpenClaim) -> Player | None:
        """The player whom this claim is about, unless it needs no decision any more."""
        player = namesake(self._ledger, claim.name)
        if player is None or claim.refused_by or player.token_hash == claim.claimant.token_hash:
            return None
        if player.is_moving_to(claim.claimant.token_hash):
            return None
        return player

    def _case(self, player: Player, claimant: Claimant) -> Case:
        """The row that fits, in the table at the top of this file."""
        if player.is_here:
            return "is_here"
        if player.on_phone and player.address == claimant.address and not self._has_twin(player):
            return "same_address"
        if self._absences.is_cut_off(player):
            return "cut_off"
        return "too_soon" if player.connected else "dropped"

    def _has_twin(self, player: Player) -> bool:
        """Whether someone else at this player's address asked for the same name."""
        name = player.asked_name or player.name
        return any(
            other.address == player.address and read_alike(other.asked_name or other.name, name)
            for other in self._ledger.players.values()
            if other is not player and not other.is_onlooker
        )

    def _asked(self, claim: _OpenClaim) -> tuple[str, ...]:
        """Those who may answer this claim now."""
        player = self._undecided(claim)
        ledger = self._ledger
        if player is None:
            return ()
        case = self._case(player, claim.claimant)
        if case == "is_here":
            return (player.name,)
        if case in ("same_address", "too_soon"):
            return ()
        owner = ledger.players.get(ledger.owner or "")
        if owner and _may_vouch(owner, claim.claimant):
            return (owner.name,)
        return tuple(each.name for each in ledger.seated() if _may_vouch(each, claim.claimant))

    def _asks_host(self, claim: _OpenClaim) -> bool:
        """Whether the host's terminal may answer this claim now."""
        player = self._undecided(claim)
        # Whoever is at the terminal could otherwise take any absent player's seat for themselves.
        if player is None or not self._has_terminal or claim.claimant.is_at_host:
            return False
        needs_an_answer = self._case(player, claim.claimant) in ("cut_off", "dropped")
        return needs_an_answer and not self._asked(claim)


def _may_vouch(person: Player, claimant: Claimant) -> bool:
    """Whether this person can say who the claimant is. Nobody may vouch for their own device."""
    if not person.is_here or person.bot or person.leaving == "kick":
        return False
    if person.is_host:
        return not claimant.is_at_host
    return claimant.address != person.address
