"""Takes the pictures in docs/ from the sample games, on a real server: `make screenshots`."""

import os
import tempfile
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from tests.support.hosting.server import ROOT, Server, path_of_link
from tests.support.person import PHONE, QUIET, Person, find_chromium

IMAGES = ROOT / "docs" / "images"


def photograph(browser, server):
    gm = Person(browser, server.url, "keeper", screen={"width": 1360, "height": 860})
    gm.sign_up(path_of_link(server.output, "/setup/"))
    gm.press("Open a sample game")
    gm.page.screenshot(path=IMAGES / "table.png")
    gm.tab("Story")
    while gm.page.locator("#earlier").count():
        gm.page.goto(gm.control("Earlier").get_attribute("href"))
    gm.page.locator(".told").first.evaluate("post => post.scrollIntoView()")
    gm.page.screenshot(path=IMAGES / "story.png")
    gm.tab("World")
    gm.page.locator(".titles a").first.click()
    gm.page.screenshot(path=IMAGES / "world.png")
    gm.tab("Table")
    gm.page.set_viewport_size({"width": 1200, "height": 760})
    gm.press("End the day")
    gm.page.screenshot(path=IMAGES / "end-of-day.png")
    gm.tab("Map")
    gm.page.locator("[data-square=C3]").click()
    gm.sees("Travel to C3")
    gm.page.screenshot(path=IMAGES / "map.png")
    gm.tab("Table")
    gm.press("Start a fight")
    gm.fill_in("Gutter spitter", "2")
    gm.press("Fight!")
    gm.press("Orders for several")
    gm.press("Declare")
    gm.page.reload()
    gm.page.screenshot(path=IMAGES / "fight.png")

    gm.page.goto("/")
    gm.press("Open a sample game", gm.page.locator("section.fate"))
    gm.tab("Conflict")
    gm.page.set_viewport_size({"width": 1200, "height": 1020})
    gm.page.screenshot(path=IMAGES / "conflict.png")

    player = Person(browser, server.url, "Аня", "ru", PHONE, color_scheme="dark", device_scale_factor=2)
    player.sign_up("/accounts/signup/")
    player.press("Open a sample game")
    player.tab("Sheet")
    player.page.screenshot(path=IMAGES / "sheet.png")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), TURNKEEPER_OPEN_SIGNUP="true") as server,
        sync_playwright() as playwright,
    ):
        photograph(playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET), server.start())


if __name__ == "__main__":
    main()
