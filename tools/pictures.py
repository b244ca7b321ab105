"""Makes the manual's pictures and the site's icons. `make pictures` runs it.

Name pictures, as in `python -m tools.pictures lab arena`, to make only those.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from charlie.api.pages import STATIC
from tests.browser.person import Person
from tests.lab.process import running_lab
from tests.support.chromium import chromium_path
from tests.support.server import Server
from tests.support.tables import table
from tests.support.tournaments import Tournament
from tools.diagram import architecture_svg

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
# A first run compiles the solver and the kernel.
PATIENCE_MS = 300_000
# The cards go to the first bot, the player, the second bot and the dealer, twice round.
TABLES = table(
    "table",
    "Td 8s 9c 6h 9h 8d Qs Kc 3c Th",
    name="Five-Card Charlie",
    preset="charlie",
    bots=["basic", "hi-lo"],
    advisor="exact",
    side_bets=["perfect-pairs", "21+3"],
) + table("trainer", "6s 6d 5h Tc 9s Th", name="Classic")
FULL_TABLE = table(
    "full",
    "Td 9c Kh 8s Jd Qc Ah 6h 9h Qs 7c 8d Ts 8h 9d Kc 3c Th",
    name="Classic",
    bots=["basic", "hi-lo", "n6", "b9", "zen"],
    boxes=2,
)

ENTRANTS = ("hi-lo", "basic", "zen", "dealer", "b9", "n6", "gerty", "random", "evolved", "ko")


def open_page(browser: Browser, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE_MS)
    return page


def save(page: Page, name: str) -> None:
    """Save what is in the window. Pages of flat colour are PNGs with a small palette."""
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    if name.endswith(".png"):
        picture = picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    picture.save(FOLDER / name, optimize=True, quality=80)
    page.close()


def write_report(command: str, scratch: Path) -> str:
    """Run a `charlie` command, and give the URL of its HTML report."""
    report = scratch / "report.html"
    arguments = [*command.split(), "--seed", "1", "--report", str(report)]
    subprocess.run([sys.executable, "-m", "charlie", *arguments], check=True)
    return report.as_uri()


def tables(browser: Browser, scratch: Path) -> None:
    """A split beside two bots, and the trainer's warning."""
    with Server(scratch, TABLES) as house:
        ann = Person(open_page(browser, 1280, 860), house.url).play_now("Ann")
        ann.press("Deal", "Split")
        ann.has_totals("11", "8")
        ann.press("Advice")
        expect(ann.page.locator(".prices li").first).to_be_visible()
        save(ann.page, "table.jpg")

        bob = Person(open_page(browser, 1280, 860), f"{house.url}/tables/trainer").sit()
        bob.page.get_by_label("Advice mode").select_option(label="Warn me")
        bob.press("Deal", "Advice")
        bob.sees("Advice: Double")
        bob.page.keyboard.press("k")
        bob.page.keyboard.press("c")
        expect(bob.page.locator(".chart-tables .marked")).to_be_visible()
        bob.press("Stand")
        bob.sees("Stand costs")
        save(bob.page, "trainer.jpg")


def phones(browser: Browser, scratch: Path) -> None:
    """Two boxes at a full table, upright and sideways."""
    (scratch / "phones").mkdir()
    with Server(scratch / "phones", FULL_TABLE) as house:
        ann = Person(open_page(browser, 360, 640), house.url).play_now("Ann")
        ann.press("Add a box", "25", "Deal", "Split")
        ann.sees("hand 1 of 2")
        picture = Image.new("RGB", (1060, 680), "#22322d")
        picture.paste(Image.open(io.BytesIO(ann.page.screenshot())), (20, 20))
        ann.page.set_viewport_size({"width": 640, "height": 360})
        picture.paste(Image.open(io.BytesIO(ann.page.screenshot())), (400, 160))
        picture.save(FOLDER / "phones.jpg", optimize=True, quality=85)
        ann.page.close()


def briscola(browser: Browser, scratch: Path) -> None:
    """A hint in the middle of a game, on a desktop and on a phone."""
    (scratch / "briscola").mkdir()
    config = table("briscola", name="Briscola", game="briscola", bots=["greedy"], advisor="greedy")
    with Server(scratch / "briscola", config) as house:
        player = Person(open_page(browser, 1100, 700), f"{house.url}/tables/briscola")
        player.press("Sit down", "Play for 10")
        page = player.page
        led = page.get_by_role("group", name="Trick", exact=True).get_by_role("img")
        for tricks in range(16):
            player.sees(f"{34 - 2 * tricks} cards left")
            playable = page.locator(".briscola [aria-disabled=false]")
            expect(playable).to_have_count(3)
            if tricks >= 5 and led.count():
                break
            playable.first.click()
        player.press("Hint")
        player.sees("Hint:")
        _save_beside_a_phone(page, "briscola.jpg")


def holdem(browser: Browser, scratch: Path) -> None:
    """A decision on the flop, on a desktop and on a phone."""
    (scratch / "holdem").mkdir()
    bots = ["caller", "tight", "regressor", "caller", "tight"]
    config = table("holdem", name="Card Room", game="holdem", bots=bots, advisor="tight")
    with Server(scratch / "holdem", config) as house:
        player = Person(open_page(browser, 1100, 700), f"{house.url}/tables/holdem")
        player.press("Sit down", "Buy in")
        page = player.page
        stay = page.locator(".stay:enabled")
        while stay.inner_text() and not page.locator(".board .face").count():
            stay.click()
        player.press("Hint", "Equity", "Half the pot")
        player.sees("Hint:")
        _save_beside_a_phone(page, "holdem.jpg")


def _save_beside_a_phone(page: Page, name: str) -> None:
    picture = Image.new("RGB", (1520, 740), "#22322d")
    picture.paste(Image.open(io.BytesIO(page.screenshot())), (20, 20))
    page.set_viewport_size({"width": 360, "height": 700})
    picture.paste(Image.open(io.BytesIO(page.screenshot())), (1140, 20))
    picture.save(FOLDER / name, optimize=True, quality=85)
    page.close()


def tournament(browser: Browser, scratch: Path) -> None:
    """The watch page at the end of a tournament between remote bots."""
    (scratch / "tournament").mkdir()
    with Server(scratch / "tournament", table("main")) as house:
        cup = Tournament(house, name="Week 3: the class cup", rounds=200, seed=1)
        bots = [cup.bot(spec) for spec in ENTRANTS]
        cup.wait_until(lambda status: len(status["standings"]) == len(bots))
        cup.post("start")
        for bot in bots:
            bot.communicate()
        page = open_page(browser, 1280, 720)
        page.goto(cup.wait_until(lambda status: status["graded"])["watch_url"])
        expect(page.get_by_role("img", name="The skill and luck")).to_be_visible()
        save(page, "tournament.jpg")


def icons(browser: Browser, scratch: Path) -> None:
    """The home screen's icons: the site's chip on felt, with a margin that a mask may crop."""
    chip = (STATIC / "icon.svg").read_text(encoding="utf-8")
    felt = "radial-gradient(circle at 50% 35%, #17835a, #083f2d)"
    (STATIC / "icons").mkdir(exist_ok=True)
    for size in (180, 192, 512):
        page = open_page(browser, size, size)
        page.set_content(
            f"<style>html {{ height: 100%; background: {felt} }} body {{ margin: 15vw }}"
            f"svg {{ display: block; filter: drop-shadow(0 2vw 2vw #0008) }}</style>{chip}"
        )
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        picture.quantize(128).save(STATIC / "icons" / f"{size}.png", optimize=True)
        page.close()


def lab(browser: Browser, scratch: Path) -> None:
    """A short evolution, which still has wrong cells to show."""
    with running_lab() as url:
        page = open_page(browser, 1280, 1000)
        page.goto(url)
        for label, value in {"Generations": 60, "Final rounds": 20_000, "Seed": 1}.items():
            page.get_by_label(label, exact=True).fill(str(value))
        page.get_by_role("button", name="Start", exact=True).click()
        expect(page.get_by_role("status")).to_contain_text("Finished")
        page.evaluate("scrollTo(0, 0)")
        save(page, "lab.png")


def report(browser: Browser, scratch: Path) -> None:
    page = open_page(browser, 1100, 1300)
    page.goto(write_report("simulate --bot basic --bot hi-lo:spread=12 --rounds 10M", scratch))
    save(page, "report.png")


def arena(browser: Browser, scratch: Path) -> None:
    page = open_page(browser, 1100, 1100)
    command = "arena --bot hi-lo --bot basic --bot b9 --bot dealer --rounds 20k"
    page.goto(write_report(command, scratch))
    save(page, "arena.png")


def architecture(browser: Browser, scratch: Path) -> None:
    (FOLDER / "architecture.svg").write_text(architecture_svg(), encoding="utf-8")


PICTURES = {
    make.__name__: make
    for make in (
        tables,
        phones,
        briscola,
        holdem,
        tournament,
        icons,
        lab,
        report,
        arena,
        architecture,
    )
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in PICTURES]:
        sys.exit(f"No picture {', '.join(unknown)}; choose from {', '.join(PICTURES)}")
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for name in names or PICTURES:
            PICTURES[name](browser, Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
