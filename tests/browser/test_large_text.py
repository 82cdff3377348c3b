"""A phone, in Russian, with its text half as large again."""

import pytest

from tests.support.games import SCENES
from tests.support.person import PHONE
from tests.support.svalker_scene import pages_for

pytestmark = pytest.mark.browser

BROKEN_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".unseen, .look-up, .skip, option, svg")) continue;
        for (const word of text.data.matchAll(/\p{L}+/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
GAPS_BETWEEN_TABS = """links => links.map((link) => {
    const range = new Range();
    range.selectNodeContents(link);
    return range.getBoundingClientRect();
}).map((box, place, all) => (all[place + 1]?.left ?? innerWidth + 4) - box.right)"""


@pytest.mark.parametrize("system", SCENES)
def test_no_word_is_broken_and_the_tabs_stand_apart(watched, arrive, system):
    scene, faults = watched, {}
    scene.fight() if system == "svalker" else scene.conflict(scene.zip, scene.wolf)
    for member in (scene.gm, scene.anna):
        somebody = arrive(member, "/", language="ru", screen=PHONE)
        somebody.context.new_cdp_session(somebody.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
        forms = [scene.url("fill_in", name, character=scene.zip) for name in ("adjust", "add_condition", "end_turn")]
        for url in pages_for(scene, member) + forms * (member is scene.gm):
            somebody.open(url)
            assert somebody.page.evaluate("getComputedStyle(document.body).fontSize") == "24px"
            found = somebody.page.evaluate(BROKEN_WORDS)
            found += ["too wide"] * somebody.page.evaluate("document.documentElement.scrollWidth > innerWidth")
            found += [
                "tabs" for gap in somebody.page.locator(".tabs .play a").evaluate_all(GAPS_BETWEEN_TABS) if gap < 4
            ]
            if found:
                faults[url] = found
    assert not faults, "\n".join(f"{url}: {set(found)}" for url, found in faults.items())
