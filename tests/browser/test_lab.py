"""The lab's three pages."""

import re

import pytest
from playwright.sync_api import expect

from charlie.strategy.chart_files import read_chart
from tests.browser.axe import assert_accessible
from tests.lab.process import SMALL, running_lab

COMPILING_MS = 180_000


@pytest.fixture(scope="module")
def lab():
    with running_lab() as url:
        yield url


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def wait_for_status(page, text):
    expect(page.get_by_role("status")).to_contain_text(text, timeout=COMPILING_MS)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


def assert_accessible_at_any_width(page):
    assert_accessible(page)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_evolution_is_watched_downloaded_and_stopped(lab, visitor, tmp_path):
    page = visitor(lab, width=1280).page
    for name, value in (SMALL | {"seed": 1}).items():
        page.get_by_label(name.replace("_", " ").capitalize(), exact=True).fill(str(value))
    press(page, "Start")
    wait_for_status(page, "Finished its generations · seed 1")
    wrong = int(page.locator("dt:text('Wrong cells') + dd").inner_text())
    assert page.locator("td.wrong").count() == wrong > 0
    expect(page.get_by_role("img", name="Fitness, by generation")).to_be_visible()
    chart = read_chart(download(page, "Download the chart").rename(tmp_path / "evolved.csv"))
    assert chart.to_dict() == page.request.get(f"{lab}/api/v1/evolution").json()["chart"]
    lines = download(page, "Download the generations").read_text().splitlines()
    assert len(lines) == 1 + SMALL["generations"]
    assert_accessible_at_any_width(page)

    page.get_by_label("Generations", exact=True).fill("5000")
    page.get_by_label("Final rounds").fill("10000000")
    press(page, "Start")
    wait_for_status(page, "Evolving")
    expect(page.get_by_role("status")).to_be_in_viewport()  # It is below the form at this width.
    page.reload()
    expect(page.get_by_label("Generations", exact=True)).to_have_value("5000")
    press(page, "Stop")
    wait_for_status(page, "Stopped")


def test_a_hand_is_solved_and_its_graph_unfolds(lab, visitor):
    page = visitor(f"{lab}/solve", width=1280).page
    page.get_by_label("Hand", exact=True).fill("T 2")
    page.get_by_label("Upcard").select_option("4")
    page.get_by_label("10", exact=True).fill("160")
    press(page, "Solve")
    wait_for_status(page, "Hard 12 against 4: stand.")
    expect(page.locator("td[aria-current]")).to_have_text("S")
    branch = page.locator(".graph > details")
    for line in ("Hit", "Hard 13", "Hit", "Hard 14", "Hit", "Hard 15", "Stand"):
        summary = page.locator("> summary", has_text=line)
        branch = branch.locator("> .branches > details", has=summary)
        branch.locator("> summary").press("Enter")
    expect(branch).to_contain_text("dealer bust")
    assert_accessible_at_any_width(page)


def test_a_stopped_simulation_shows_its_report(lab, visitor):
    page = visitor(f"{lab}/simulate", width=1280).page
    press(page, "Add a bot")
    page.get_by_role("combobox", name="Bot 2").select_option("dealer")
    page.get_by_label("Rounds", exact=True).fill("10000000000")
    press(page, "Start")
    wait_for_status(page, "Playing")
    page.reload()
    expect(page.get_by_role("combobox", name="Bot 2")).to_have_value("dealer")
    press(page, "Stop")
    wait_for_status(page, "Stopped")
    expect(page.locator(".played")).to_have_text(re.compile(r"^[1-9][\d,]* of 10,000,000,000"))
    expect(page.frame_locator("iframe").locator("table").first).to_contain_text("dealer")
    assert "<svg" in download(page, "Download the report").read_text(encoding="utf-8")
    assert_accessible_at_any_width(page)
