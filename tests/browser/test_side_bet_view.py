"""A side bet's own view is given the cards that decided it."""

import json

from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.tables import table

SIDE_BET = """
import charlie

VIEW = "export default (element) => (state) => { element.textContent = JSON.stringify(state) }"

class Pair(charlie.SideBet):
    view = charlie.SideBetView("Any Pair", {"Pair": "9:1"}, module=VIEW)

    def winning_line(self, round):
        return "Pair"
"""


def test_the_view_gets_the_first_cards_even_after_a_resplit(visitor, tmp_path):
    (tmp_path / "pair.py").write_text(SIDE_BET)
    config = table("main", "8h Tc 8d 7c 8s Th Td Ts", side_bets=["pair.py"])
    with Server(tmp_path, config) as server:
        ann = visitor(f"{server.url}/tables/main").sit()
        view = ann.page.locator("charlie-side-bet .plugin-view")
        ann.press("25")
        ann.page.get_by_role("button", name="Any Pair").click()
        ann.press("Deal", "Split")
        expect(view).to_contain_text('"cards":[]')
        ann.press("Split", "Stand", "Stand", "Stand")
        expect(view).to_contain_text('"line":"Pair"')
        state = json.loads(view.text_content())
        ann.page.close()
    assert (state["cards"], state["upcard"], state["dealer"]) == (["8h", "8d"], "Tc", ["Tc", "7c"])
    assert state["hands"] == [["8h", "Th"], ["8s", "Td"], ["8d", "Ts"]]
