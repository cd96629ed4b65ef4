"""Which device holds a player's place, and whether it is there.

This is the only writer of a player's tokens, address, `presence` and `silence`. Where a change
matters to a seat, it comes by way of seating.py.

A client of its own is `connected` for as long as its link lasts. A phone locks all the time, so its
link counts for nothing, and only the time since it was last heard does:

              6 s          15 s         60 s         5 minutes
    HEARD ──▶ QUIET ──▶ AWAY ──▶ GONE ──▶ LONG_GONE        being heard undoes any of these

A phone is `dropped` from GONE on, or sooner if its turn runs out while it is silent.
"""

from fifteen_server.game.player import NewDevice, Player, Silence


def connect(player: Player) -> None:
    """Note that the player's own device is here. That calls off a move that others allowed."""
    player.presence = "connected"
    player.silence = Silence.HEARD
    if player.new_device and player.new_device.allowed_by != player.name:
        call_off_move(player)


def note_phone_heard(player: Player, address: str | None) -> None:
    """Note that the player is on a phone, which is here, at this address."""
    connect(player)
    player.on_phone = True
    player.address = address


def note_silence(player: Player, silence: Silence) -> None:
    """Note that a phone has been silent for at least this long."""
    player.silence = max(player.silence, silence)
    if player.silence >= Silence.GONE:
        drop(player)


def drop(player: Player) -> None:
    if player.connected:
        player.presence = "dropped"


def leave(player: Player) -> None:
    player.presence = "left"
    note_silence(player, Silence.QUIET if player.on_phone else Silence.HEARD)


def restart(player: Player) -> None:
    """Mark a player as absent, in a game that is restored from the disk."""
    drop(player)
    if player.on_phone:
        player.silence = Silence.AWAY
    if player.level or player.is_host:
        player.token_hash = None


def give_token(player: Player, token_hash: str) -> None:
    """Set the token of a player whom the host runs. A bot dials at once, so counts as here."""
    player.token_hash = token_hash
    if player.level:
        player.presence = "connected"


def revoke_token(player: Player, *, may_be_let_back: bool) -> None:
    player.kicked_token_hash = player.token_hash if may_be_let_back else None
    player.token_hash = None
    player.new_device = None
    player.presence = "left"


def restore_token(player: Player) -> None:
    player.token_hash = player.kicked_token_hash
    player.kicked_token_hash = None


def disown_token(player: Player, token_hash: str) -> None:
    """Have this token mean nothing to the player any more, so that it can be someone else's."""
    if player.token_hash == token_hash:
        player.token_hash = None
    if player.old_token_hash == token_hash:
        player.old_token_hash = None
    if player.is_moving_to(token_hash):
        call_off_move(player)


def promise(player: Player, device: NewDevice) -> None:
    """Note that the player's place goes to this device as soon as it can."""
    player.new_device = device


def call_off_move(player: Player) -> None:
    player.new_device = None


def withhold_card(player: Player, hand_number: int) -> None:
    """Keep the card that the player passed with in this hand from their new device."""
    player.card_withheld_in = hand_number


def move(player: Player) -> None:
    """Give the player's place to the device that it was promised to.

    That phone has yet to say hello, so it begins as one that has just gone quiet.
    """
    device = player.new_device
    assert device is not None
    player.old_token_hash = player.token_hash
    player.move_allowed_by = device.allowed_by
    player.token_hash = device.token_hash
    player.address = device.address
    player.on_phone = True
    player.presence = "connected"
    player.silence = Silence.QUIET
    player.new_device = None


def take_over(player: Player, heir: Player, ordered_by: str | None) -> None:
    """Give the player's place to the device of someone else in the game."""
    if player.on_phone:  # or its client would join again by itself, as a newcomer
        player.old_token_hash = player.token_hash
        player.move_allowed_by = ordered_by
    # Connections follow tokens, so this moves the heir's connection to the seat.
    player.token_hash = heir.token_hash
    player.address = heir.address
    player.on_phone = heir.on_phone
    player.silence = heir.silence
    player.presence = "connected"
    player.new_device = None
