"""Someone at a browser, who goes by what the page shows."""

import re

from playwright.sync_api import expect

# Unlike Playwright's visibility, this notices what is scrolled away or lies under something else.
UNCOVERED = """(node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return [top + 2, bottom - 2].every(
    (y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
TAKES_TAPS = "(node) => getComputedStyle(node).pointerEvents !== 'none'"


class Person:
    def __init__(self, page, url):
        self.page = page
        self.errors = []
        self._expected = []
        self.seat = page.get_by_role("group", name="Your seat")
        self.dealer = page.get_by_role("group", name="Dealer", exact=True)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.goto(url)

    def _note(self, message):
        expected = any(re.search(pattern, message.text) for pattern in self._expected)
        if message.type == "error" and not expected:
            self.errors.append(message.text)

    def expect_console_error(self, pattern):
        """Chromium itself logs refused requests and connections."""
        self._expected.append(pattern)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            button = self.button(name)
            # Playwright would wait for a guarded button too, but it scrolls at each new attempt.
            self.page.wait_for_function(TAKES_TAPS, arg=button.element_handle())
            button.click()

    def submit(self, action, **fields):
        dialog = self.page.get_by_role("dialog")
        for label, text in fields.items():
            dialog.get_by_label(label).fill(text)
        dialog.get_by_role("button", name=action).click()

    def sit(self):
        self.press("Sit down")
        expect(self.seat).to_be_visible()
        return self

    def play_now(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Play now")
        expect(self.seat).to_be_visible()
        return self

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def has_in_sight(self, *locators):
        for locator in locators:
            self.page.wait_for_function(UNCOVERED, arg=locator.element_handle())

    def can_reach(self, *buttons):
        self.has_in_sight(*map(self.button, buttons))

    def has_chips(self, chips):
        expect(self.seat.locator(".balance")).to_have_text(chips)
        expect(self.page.locator(".bankroll")).to_have_text(f"{chips} chips")

    def has_totals(self, *totals):
        expect(self.seat.locator(".total")).to_have_text(list(totals))

    def has_results(self, *results):
        expect(self.seat.locator(".result")).to_have_text(list(results))
