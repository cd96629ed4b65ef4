"""The whole table in words: each seat, my card, and who holds the closed cards."""

from fifteen_client.model.state import AtTable
from fifteen_client.view import status
from fifteen_client.view.form import describe_rules
from fifteen_client.view.invitation import directions
from fifteen_client.view.seats import is_sealed, seat_status
from fifteen_client.view.words import Page, Voice
from fifteen_protocol.messages import Seat, Spectator
from fifteen_protocol.trust import short_code

_SEALED_MARK = "■"
_HELD_MARK = "□"


def state_page(model: AtTable, voice: Voice) -> Page:
    """The page that describes the table, for a listener or for anyone who wants the details."""
    table = model.table
    lines = []
    if table.phase != "waiting":
        lines.append(_the_hand(model, voice))
    for seat in table.seats:
        lines.append(_mark(model, seat, voice) + _seat_in_words(model, seat, voice))
    card = my_card(model, voice)
    if card:
        lines.append(card)
    lines += _who_holds_the_cards(model, voice)
    if table.owner and model.role != "solo":
        lines.append(voice.about(table.owner, "You run the table.", "{name} runs the table."))
    if table.spectators:
        names = voice.all_of(_spectator_in_words(each, voice) for each in table.spectators)
        lines.append(voice.say("Watching: {names}.", names=names))
    lines += status.finishing_time(model, voice)
    # Spoken, these are a lot to hear again before every move.
    if table.phase == "waiting" or not voice.spoken:
        lines.append(describe_rules(model, voice))
        lines += status.terms(model, voice)
        lines += [str(direction) for direction in directions(model.invitation, voice)]
        lines += _about_safety(model, voice)
    return Page(voice.say("Table {table}", table=model.welcome.table), lines)


def my_card(model: AtTable, voice: Voice) -> str:
    """Say what my closed card and my total are. Empty if I have no card."""
    if model.you is None or not model.you.card:
        return ""
    if model.hidden:
        return voice.say("Your closed card is hidden.")
    card = voice.say("Your closed card is {card}.", card=voice.card(model.you.card))
    return f"{card} {my_total(model, voice)}"


def my_total(model: AtTable, voice: Voice) -> str:
    total = model.visible_total
    if not total:
        return ""
    if model.is_visibly_over:
        return voice.say("Your total is {total}, which is over.", total=total)
    return voice.say("Your total is {total}.", total=total)


def _the_hand(model: AtTable, voice: Voice) -> str:
    table = model.table
    phase = status.PHASE_NAMES[table.phase]
    text = voice.say("Hand {number}, {phase}.", number=table.hand, phase=phase)
    if not model.is_at_result:
        text += " " + voice.say("The pot is {chips}.", chips=table.pot)
    return text


def _mark(model: AtTable, seat: Seat, voice: Voice) -> str:
    """The sign before a seat, for whether its card is sealed."""
    sealed = is_sealed(model, seat)
    if sealed is None or voice.spoken:
        return ""
    return f"{_SEALED_MARK} " if sealed else f"{_HELD_MARK} "


def _seat_in_words(model: AtTable, seat: Seat, voice: Voice) -> str:
    """A seat as a name and a list, such as "Ada: 90 chips, the dealer, bet 10."."""
    facts = [voice.say_count("{count} chip", "{count} chips", seat.chips)]
    if seat.bot:
        facts.append(voice.say_in("a seat", "a bot"))
    if seat.seat == model.table.dealer:
        facts.append(voice.say_in("a seat", "the dealer"))
    doing = seat_status(model, seat, voice)
    if doing:
        facts.append(doing)
    shown = [card for card in (seat.card, *seat.open) if card]
    if shown:
        facts.append(voice.say("showing {cards}", cards=voice.cards(shown)))
    name = voice.say("You") if seat.name == voice.me else seat.name
    return f"{name}: {', '.join(facts)}."


def _spectator_in_words(spectator: Spectator, voice: Voice) -> str:
    name = voice.name(spectator.name)
    remarks = []
    if spectator.queued:
        remarks.append(voice.say("waiting for a seat"))
    if spectator.away:
        remarks.append(voice.say_in("a seat", "away"))
    if not remarks:
        return name
    return f"{name} ({', '.join(remarks)})"


def _who_holds_the_cards(model: AtTable, voice: Voice) -> list[str]:
    seals = {seat.name: is_sealed(model, seat) for seat in model.table.seats}
    is_any_sealed = any(seals.values())
    held = [name for name, seal in seals.items() if seal is False]
    if held and is_any_sealed:
        cards = voice.all_of(voice.about(name, "your card", "{name}'s card") for name in held)
        return [
            voice.say("The host holds {cards}. Every other closed card is sealed.", cards=cards)
        ]
    if held:
        return [voice.say("The host holds every closed card.")]
    if is_any_sealed:
        return [voice.say("Every closed card is sealed.")]
    return []


def _about_safety(model: AtTable, voice: Voice) -> list[str]:
    """What a sealed card is, how to get one, and the code that shows who the host is."""
    if model.role == "solo":
        return []
    lines = ["", *_what_sealed_means(voice)]
    if model.invitation:
        code = short_code(model.invitation.fingerprint)
        lines.append(voice.say("Everyone should see the same code: {code}", code=code))
    if model.role == "guest" and model.runs_at_host:
        lines.append(
            voice.say(
                "To seal your card, copy the game's folder and: {command}",
                command="uv tool install ./fifteen",
            )
        )
    return lines


def _what_sealed_means(voice: Voice) -> list[str]:
    if voice.spoken:
        return [
            voice.say(
                "A sealed card is on its player's computer alone, so not even the host can read it."
            ),
            voice.say("Any other is held by the host's computer."),
        ]
    return [
        voice.say(
            "{mark} marks a sealed card. "
            "It is on its player's computer alone, so not even the host can read it.",
            mark=_SEALED_MARK,
        ),
        voice.say("{mark} marks one that is held by the host's computer.", mark=_HELD_MARK),
    ]
