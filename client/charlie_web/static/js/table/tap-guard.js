/** Keeps a button from taking a tap that was meant for the one that it replaced. */

/** The usual longest gap in a double click. */
const GUARD_MS = 500;
/** After a press, these stand for the next decision or the next bet without changing. */
const REUSED = ".play, .deal";

/**
 * Marks `parts` as `guarded` for a moment after their buttons change. The style sheet then turns
 * the pointer away from their controls; the keyboard is not affected.
 * @param {HTMLElement[]} parts
 */
export function guardTaps(...parts) {
  let timer = 0;
  let shown = visibleButtons(parts);
  /** @param {boolean} on */
  function mark(on) {
    for (const part of parts) part.classList.toggle("guarded", on);
  }
  function guard() {
    mark(true);
    clearTimeout(timer);
    timer = setTimeout(() => mark(false), GUARD_MS);
  }
  const observer = new MutationObserver(() => {
    const before = shown;
    shown = visibleButtons(parts);
    if (shown !== before) guard();
  });
  for (const part of parts) {
    observer.observe(part, { subtree: true, childList: true, attributeFilter: ["hidden"] });
    part.addEventListener("click", ({ detail, target }) => {
      if (detail && target instanceof Element && target.matches(REUSED)) guard();
    });
  }
}

/**
 * Drops the second half of a double click, however slow, unless it repeats the first.
 * @param {HTMLElement} page
 */
export function dropStrayDoubleClicks(page) {
  /** @type {Element | null} */
  let pressed = null;
  /** @param {MouseEvent} click */
  function check(click) {
    const button = click.target instanceof Element ? click.target.closest("button") : null;
    if (click.detail <= 1) pressed = button;
    else if (button && (button !== pressed || button.matches(REUSED))) {
      click.preventDefault();
      click.stopPropagation();
    }
  }
  page.addEventListener("click", check, { capture: true });
}

/** A side bet's amount follows its label, and is no change of button. @param {HTMLElement[]} parts */
function visibleButtons(parts) {
  return parts
    .flatMap((part) => [...part.querySelectorAll("button")])
    .filter((button) => !button.closest("[hidden]"))
    .map((button) => button.firstChild?.textContent)
    .join("\n");
}
