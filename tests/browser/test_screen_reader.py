"""What a screen reader hears of a round, from every live region on the page."""

import pytest

LISTEN = """() => {
  window.heard = [];
  const live = "[aria-live]:not([aria-live=off]), [role=log], [role=status], [role=alert]";
  new MutationObserver((changes) => {
    const said = changes.filter(({ target }) => target.closest(live));
    heard.push(...said.flatMap(({ addedNodes }) => [...addedNodes].map((n) => n.textContent)));
  }).observe(document.body, { subtree: true, childList: true });
}"""
BUST = [
    "You: 2 of spades.",
    "Dealer shows 6 of clubs.",
    "You: 3 of diamonds, 5.",
    "Your turn.",
    "You: 4 of clubs, 9.",
    "Dealer busts with 26. You win 5.",
]
BLACKJACK = [
    "You: 10 of hearts.",
    "Dealer shows king of clubs.",
    "You: 9 of diamonds, 19.",
    "Dealer has blackjack. You lose 5.",
]


@pytest.mark.parametrize(
    ("table", "plays", "lines"),
    [("heard-bust", ["Hit", "Stand"], BUST), ("heard-blackjack", [], BLACKJACK)],
)
def test_cards_upcard_turn_and_result_are_said_once(house, visitor, table, plays, lines):
    ann = visitor(f"{house.url}/tables/{table}").sit()
    ann.page.evaluate(LISTEN)
    ann.press("Deal", *plays)
    ann.sees("5. Place your bet.")
    assert [line for line in ann.page.evaluate("heard") if "shuffled" not in line] == lines
