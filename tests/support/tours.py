"""Takes someone at either console past everything that it can show, stopping at each thing."""

from fifteen_client.model import commands
from fifteen_client.model.inputs import Answer, Cancel, Do, Pick
from fifteen_client.model.state import AtStart
from fifteen_client.run import Services, client_for
from tests.support.person import wait

# The players' names, their chat, the table's name, and the word that is shown in every language.
NOT_MESSAGES = ("Ann", "Bob", "hello", "main", "Language /", "language /")

_OPEN_SOMETHING = (
    commands.HELP,
    commands.STATE,
    commands.STANDINGS,
    commands.RESULT,
    commands.PAST_HANDS,
    commands.SETTINGS,
    commands.TABLES,
    commands.CHAT,
    commands.KICK,
    commands.BET,
    commands.ALL_IN,
    commands.HINT,
    commands.MENU,
)


async def tour_a_game(room, ann):
    """Ann sits alone at a table for two, in a game of one hand. Bob comes, and they play it."""
    async for _ in _open_everything(ann):
        yield
    bob = await room.join("Bob")
    await bob.send("say", text="hello")
    script = [
        ("check", "", "bet 2"),
        ("call", "", ""),
        ("play", "", "play"),
        ("bet", "5", "call, draw, enough"),
        ("draw", "", ""),
        ("enough", "", ""),
    ]
    for move, amount, replies in script:
        async for _ in _open_everything(ann):
            yield
        assert move in ann.model.legal
        await _give(ann, Do(commands.BY_NAME[move], amount, ann.view.turn.id))
        yield
        if replies:
            await room.play(replies)
    for _ in range(5):  # the showdown, the result and the winner
        await wait(3)
        yield
    assert ann.model.is_over
    await _give(ann, Cancel())
    async for _ in _open_everything(ann):
        yield
    await _give(ann, Do(commands.QUIT))
    yield


async def at_the_start(console, room, language):
    client = client_for(AtStart(name="Ann", language=language), console.voice, Services())
    return await console(client).begin(room.nursery)


async def tour_the_start(ann):
    yield
    for choice in ("rules", "join", "name"):
        await _give(ann, Pick(choice))
        yield
        await _give(ann, Cancel())
    await _give(ann, Pick("name"))
    await _give(ann, Answer(" "))
    yield


async def _open_everything(ann):
    """Each page, question and part of the menu that is offered now."""
    await wait(1)
    yield
    offered = [ann.view.button_for(command) for command in _OPEN_SOMETHING]
    waiting = [button.input for button in offered if button]
    while waiting:
        given = waiting.pop()
        await _give(ann, given)
        yield
        if given == Do(commands.MENU):
            options = ann.view.asked.question.options
            waiting += [each.input for each in options if each.input.command is commands.MENU]
        await _give(ann, Cancel())


async def _give(ann, given):
    ann.client.dispatch(given)
    await wait(0.01)
