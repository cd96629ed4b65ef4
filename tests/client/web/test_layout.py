"""The page in every state, at every size, in Chromium and in WebKit, and in Russian too."""

from pathlib import Path

import pytest

from fifteen_client.languages import best_language
from tests.support.browser import SIZES, chromium_tab, load, page_without_host, show
from tests.support.scenes import in_a_room, play_scenes
from tests.support.webkit import webkit

FIND_FLAWS = (
    (Path(__file__).parent / "layout.js").read_text("utf-8").split("\n", 2)[2].rstrip(";\n")
)
WHERE_THE_MOVES_ARE = "JSON.stringify(document.querySelector('#move-row').getBoundingClientRect())"
OWN_SHEETS = {"chat": "talk", "log": "menu"}  # and a scene with the button for each


@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    ("engine", "language", "sizes"),
    [
        pytest.param(chromium_tab, "en", SIZES, id="chromium"),
        pytest.param(webkit, "en", SIZES, id="webkit"),
        pytest.param(chromium_tab, "ru", ["small", "small sideways"], id="russian"),
    ],
)
def test_no_sentence_is_cut_off_no_control_is_covered_and_the_moves_stay_put(
    engine, language, sizes
):
    scenes = in_a_room(lambda room: play_scenes(room, best_language([language])))
    flaws = {}
    with page_without_host() as address, engine() as tab:
        for size in sizes:
            width, height = SIZES[size]
            tab.set_viewport_size({"width": width, "height": height})
            load(tab, address)
            tab.evaluate("localStorage.clear()")
            show(tab, scenes["lobby"])
            flaws[size, "rule cards"] = tab.evaluate(FIND_FLAWS)
            tab.click(".rule-cards .skip")
            place = tab.evaluate(WHERE_THE_MOVES_ARE)
            for name, view in scenes.items():
                show(tab, view)
                flaws[size, name] = tab.evaluate(FIND_FLAWS)
                if tab.evaluate(WHERE_THE_MOVES_ARE) != place:
                    flaws[size, name].append("the moves have shifted")
            for sheet, scene in OWN_SHEETS.items():
                show(tab, scenes[scene])
                tab.evaluate(
                    "document.querySelector('.unread#sheet-body')?.removeAttribute('class')"
                )
                tab.click(f"[data-sheet={sheet}]")
                assert tab.evaluate("document.querySelectorAll('#sheet .log li').length") > 2
                flaws[size, sheet] = tab.evaluate(FIND_FLAWS)
                tab.click("#sheet-close")
            show(tab, scenes["bets"], is_online=False)
            tab.evaluate("document.querySelector('#dock').classList.remove('offline')")
            flaws[size, "offline"] = tab.evaluate(FIND_FLAWS)
    report = [f"{where}: {found}" for where, found in flaws.items() if found]
    assert not report, "\n".join(report)
