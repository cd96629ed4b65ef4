"""Real browsers at a real host."""

import sys
from pathlib import Path

from tests.end_to_end.test_install import ROOT, run
from tests.support.browser import agree_on_page, chromium, enter, open_tab, press
from tests.support.processes import agree_in_plain, eventually


def test_two_phones_a_sealed_guest_and_a_bot_play_a_game_from_the_wheel(computer, tmp_path):
    with chromium() as browser:
        uv = sys.executable, "-m", "uv", "--cache-dir", tmp_path / "cache"
        run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
        [wheel] = tmp_path.glob("*.whl")
        site = tmp_path / "site"
        run(*uv, "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, wheel)
        installed = {"PYTHONPATH": str(site), "PYTHONSAFEPATH": "1"}
        where = "import fifteen_client; print(fifteen_client.__file__)"
        found = computer.spawn(sys.executable, "-c", where, **installed).expect(r"(.+)\n")[1]
        assert Path(found).is_relative_to(site)

        host = computer.host("--bots", 1, "--players", 4, **installed)
        ann = enter(open_tab(browser, reduced_motion="reduce"), host, "Ann")
        cy = computer.start("join", host.address, "--name", "Cy", "--plain", **installed)
        cy.expect("Seated")
        bob = enter(open_tab(browser, "sideways", reduced_motion="reduce"), host, "Bob")

        def play_until(condition):
            def step():
                agree_on_page(ann)
                agree_on_page(bob)
                agree_in_plain(cy)
                return condition()

            return eventually(step, lambda: ann.locator("body").inner_text() + cy.out + host.err)

        def closed_card(tab):
            return tab.evaluate("document.querySelector('.mine [data-card]')?.dataset.card")

        card = play_until(lambda: closed_card(bob))
        bob.reload()
        assert eventually(lambda: closed_card(bob)) == card
        ann.get_by_label("applaud").tap()
        cy.expect('Ann says: "👏"')
        press(ann, "menu", "details", "state")
        ann.get_by_text("■ Cy:").wait_for()  # the mark of a sealed card
        press(ann, "close", "menu", "run the table", "last hand", "yes")

        play_until(lambda: all(tab.locator(".trophy").count() for tab in (ann, bob)))
        cy.expect("Final standings")
        for tab in (ann, bob):
            nets = tab.locator("#sheet .score b").all_inner_texts()
            assert len(nets) == 4 and sum(map(int, nets)) == 0
        assert ann.faults == bob.faults == [] and "Traceback" not in host.err
