"""Real browsers in two languages, at one real host."""

from tests.support.browser import agree_on_page, chromium, open_tab, press
from tests.support.processes import eventually


def language_of(tab):
    return tab.evaluate("document.documentElement.lang")


def test_olya_and_sam_sit_at_one_table_and_each_reads_their_own_language(computer):
    with chromium() as browser:
        host = computer.host("--players", 2)
        address = f"http://127.0.0.1:{host.port}/"
        olya = open_tab(browser, locale="ru-RU", reduced_motion="reduce")
        olya.goto(address)
        olya.get_by_label("Ваше имя").fill("Оля")
        olya.get_by_role("button", name="Сесть за стол").click()
        olya.locator("#game").wait_for()

        # Sam has borrowed a Russian phone, and chooses English at the door.
        sam = open_tab(browser, locale="ru-RU", reduced_motion="reduce")
        sam.goto(address)
        sam.get_by_label("Язык").select_option(label="English")
        sam.get_by_label("Your name").fill("Sam")
        sam.get_by_role("button", name="Take a seat").click()
        sam.locator("#game").wait_for()

        def both_have_moved():
            agree_on_page(olya)
            agree_on_page(sam)
            return "Вы играете." in olya.inner_text("body") and "You play." in sam.inner_text(
                "body"
            )

        eventually(both_have_moved, lambda: olya.inner_text("body") + sam.inner_text("body"))
        sam.reload()
        sam.locator("#game").wait_for()
        assert (language_of(olya), language_of(sam)) == ("ru", "en")

        press(olya, "меню", "язык", "English")
        olya.get_by_label("mute").wait_for()
        assert olya.evaluate("localStorage['fifteen.language']") == "en"

        room = open_tab(browser, "wide", locale="ru-RU", reduced_motion="reduce")
        room.goto(f"{address}room")
        room.locator("#room-facts").get_by_text("раздача").wait_for()
        room.locator("#game select").select_option(label="English")
        room.locator("#room-facts").get_by_text("hand").wait_for()
        assert language_of(room) == "en" and "Scan to play" in room.inner_text("#game")
        assert olya.faults == sam.faults == room.faults == []
