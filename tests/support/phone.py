"""The browser's console at a Room's host, with no browser."""

import msgspec
from msgspec.structs import replace
from trio.testing import wait_all_tasks_blocked as settle

from fifteen_client import web
from fifteen_client.languages import ENGLISH
from fifteen_client.web.console import WebConsole
from tests.support.person import _Someone


class Phone(_Someone):
    voice = web.VOICE

    def __init__(self, client):
        super().__init__(client)
        self.console = WebConsole(client)

    async def _run(self):
        await self.console.run()
        self.has_quit = True

    async def look(self):
        """The latest view, as the page gets it."""
        return msgspec.json.decode(msgspec.json.encode(await self.console.next_view(-1, 0)))

    async def _look_in_english(self):
        """A control has the same id in every language."""
        language = self.client.model.language
        self.client.model = replace(self.client.model, language=ENGLISH)
        view = await self.look()
        self.client.model = replace(self.client.model, language=language)
        return view

    async def send(self, view, control_id, text=""):
        self.console.tap({"view": view["number"], "id": control_id, "text": text})
        await settle()

    async def tap(self, *labels):
        """For each, the first button on the page whose label begins so in English."""
        for label in labels:
            view = await self._look_in_english()
            buttons = buttons_in(view)
            matches = [button for button in buttons if button["label"].startswith(label)]
            assert matches, f"no {label} among {[button['label'] for button in buttons]}"
            await self.send(view, matches[0]["id"])

    async def say(self, text):
        view = await self.look()
        await self.send(view, view["tools"]["chat"]["id"], text)

    async def news(self):
        return " ".join(line["text"] for line in (await self.look())["news"])

    async def answer(self, text):
        view = await self.look()
        await self.send(view, view["question"]["answer"], text)

    async def dismiss(self):
        view = await self.look()
        question, page = view["question"], view["page"]
        await self.send(view, question["cancel"] if question else page["close"])


def buttons_in(view):
    question = view["question"] or {}
    in_question = [*question.get("options", ()), question.get("submit"), question.get("more")]
    tools = [tool | {"command": name} for name, tool in view["tools"].items() if tool["isOffered"]]
    elsewhere = [*view["buttons"], *tools, *view["reactions"]]
    return [*filter(None, in_question), *elsewhere]
