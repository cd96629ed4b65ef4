"""Each browser is served in its own language."""

import pytest
import trio

from tests.support.web_guests import request


@pytest.mark.parametrize("path", ["/", "/room"])
@pytest.mark.parametrize(
    ("header", "code", "word"),
    [
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru", "Подключаемся…"),
        ("uk, ru;q=0.9", "ru", "Подключаемся…"),
        ("en-GB,ru;q=0.5", "en", "Connecting…"),
        ("tlh,;;,*", "en", "Connecting…"),
        (None, "en", "Connecting…"),
    ],
)
async def test_the_page_comes_in_the_browsers_language(room, web, path, header, code, word):
    await web.open()
    html = (await web.phone().send(request(path, Accept_Language=header))).body.decode()
    assert f'<html lang="{code}"' in html and f">{word}<" in html


async def test_a_wrong_address_is_explained_in_the_browsers_language(room, web):
    await web.open()
    response = await web.phone().send(request("/game", Accept_Language="ru"))
    assert "Такой страницы нет" in response.body.decode()


async def test_two_phones_have_their_own_languages_and_replies_of_one_length(room, web):
    await web.open()
    olya = await web.join("Оля", "192.168.1.51", language="ru")
    sam = await web.join("Sam", "192.168.1.52", language="no such")
    assert (olya.view["language"], sam.view["language"]) == ("ru", "en")
    assert "Цель — 15" in olya.text and "Get close to 15" in sam.text
    boxed = olya.traffic[1:] + sam.traffic[1:]  # after each one's key
    assert len({len(response.body) for _, _, response in boxed}) == 1

    await sam.tap("language", text="ru")
    await olya.join("Оля", language="en", intent="resume")  # her page is loaded again
    await trio.sleep(0.1)
    assert (olya.view["language"], sam.view["language"]) == ("en", "ru")


async def test_the_door_asks_about_a_claim_in_the_claimants_language(room, web):
    await web.open()
    await web.seat("Sam")
    claimant = await web.join("Sam", "192.168.1.77", language="ru")
    assert "Sam уже в игре" in claimant.reply["text"]


@pytest.mark.parametrize(
    ("name", "password"), [("Ann", "wrong"), ("", "right"), ("W" * 25, "right")]
)
async def test_the_door_refuses_in_the_browsers_language(room, web, name, password):
    await web.open(password="right")
    phone = await web.join(name, password=password, language="ru")
    await phone.until(lambda: phone.reply["stage"] == "ask")
    assert phone.reply["problem"] and not phone.reply["problem"].isascii()


async def test_a_refusal_with_a_name_in_it_is_translated(room, web):
    await web.open(players=6)
    await room.join("Ann")
    await web.claim("Ann", "192.168.1.77")
    second = await web.join("Ann", "192.168.1.78", intent="claim", language="ru")
    await second.until(lambda: second.reply["stage"] == "ask")
    assert "Ann" in second.reply["problem"] and not second.reply["problem"].isascii()
