"""The lab's pages."""

import csv
import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from charlie import Rules
from charlie.blackjack.strategy.chart_files import read_chart
from charlie.blackjack.strategy.count_files import read_count_file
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


def test_an_evolution_is_watched_downloaded_and_stopped(lab, visitor, tmp_path, command):
    page = visitor(lab, width=1280).page
    page.get_by_role("combobox", name="Rules").select_option("charlie")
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
    _, scored, _ = command("solve", "score", str(tmp_path / "evolved.csv"), "--json")
    assert json.loads(scored)["rules"]["charlie_cards"] == 5
    assert len(json.loads(scored)["mistakes"]) == int(lines[-1].split(",")[-1]) == wrong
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
    page.get_by_label("Count of 10").fill("160")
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


def test_the_forms_speak_in_their_own_words_and_limits(lab, visitor):
    person = visitor(lab, width=1280)
    person.expect_console_error("status of 422")
    page, alert = person.page, person.page.get_by_role("alert")
    person.sees("Charts in each generation. From 2 to 2,000.")
    page.get_by_label("Mutation rate").fill("2")
    press(page, "Start")
    expect(alert).to_contain_text("Mutation rate must be a number, at least 0 and at most 1")
    page.goto(f"{lab}/solve")
    page.get_by_label("Count of 4").fill("1.5")
    press(page, "Solve")
    expect(alert).to_contain_text("Count of 4 should be")
    # The form is filled from any earlier run once that has been fetched, which would undo a choice.
    page.goto(f"{lab}/simulate", wait_until="networkidle")
    page.get_by_role("combobox", name="Bot 1").select_option(label="Hi-Lo counter")
    person.sees("Counts Hi-Lo")


def test_a_run_that_died_with_the_lab_is_not_shown_as_playing(visitor):
    with running_lab() as url:
        person = visitor(f"{url}/simulate", width=1280)
        person.expect_console_error("ERR_")
        page = person.page
        page.get_by_label("Rounds", exact=True).fill("10000000000")
        press(page, "Start")
        wait_for_status(page, "seed")
    wait_for_status(page, "No news of the run")
    with running_lab(urlsplit(url).port):
        wait_for_status(page, "The run is gone")
        expect(page.get_by_role("progressbar")).to_be_hidden()
        expect(person.button("Start")).to_be_enabled()


def test_a_count_is_rated_and_given_indices(lab, visitor, tmp_path):
    page = visitor(f"{lab}/counts", width=1280).page
    correlation = page.locator("dt:text('Betting correlation') + dd")
    expect(correlation).to_contain_text("0.96", timeout=COMPILING_MS)
    page.get_by_role("combobox", name="System").select_option("red-7")
    expect(page.get_by_text("running count that starts at -12")).to_be_visible()
    page.get_by_role("combobox", name="Rules").select_option("single-deck")
    page.get_by_label("Seed").fill("1")
    press(page, "Start")
    wait_for_status(page, "Finished · seed 1")
    expect(page.get_by_role("rowheader", name="Hard 16 v T").first).to_be_visible()
    path = download(page, "Download the count file").rename(tmp_path / "count.toml")
    system = read_count_file(path).system_for(Rules.preset("single-deck"))
    assert (system.count.imbalance, system.count.initial) == (2, -2) and system.plays
    assert_accessible_at_any_width(page)


def test_a_sweep_is_reported_and_downloaded(lab, visitor):
    page = visitor(f"{lab}/sweep", width=1280).page
    page.get_by_label("Rules to vary").fill("penetration=50%,4.5/6")
    page.get_by_label("Options to vary").fill("spread=4,8")
    page.get_by_label("Rounds a cell").fill("2000")
    press(page, "Start")
    wait_for_status(page, "Finished")
    expect(page.frame_locator("iframe").get_by_text("4 cells of 2,000 rounds")).to_be_visible()
    rows = csv.DictReader(download(page, "Download the table").read_text("utf-8-sig").splitlines())
    cells = {(row["spread"], row["penetration"]) for row in rows}
    assert cells == {("4", "0.5"), ("4", "0.75"), ("8", "0.5"), ("8", "0.75")}
    assert_accessible_at_any_width(page)
