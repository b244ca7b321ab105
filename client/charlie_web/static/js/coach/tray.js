/** A discard tray seen from the side, to judge the decks by eye. */
import { DECK } from "../game/composition.js";
import { counted } from "../game/words.js";
import { svg } from "../ui/dom.js";

const [FLOOR, HEIGHT] = [108, 100];
/** About this many edges show in a full tray. One for each card would blur on a phone. */
const EDGES = 78;

/**
 * The tray's walls are as high as the whole shoe.
 * @param {number} discards @param {number} shoeCards
 * @param {boolean} notched whether a wall has a notch for each deck
 */
export function drawTray(discards, shoeCards, notched = true) {
  const share = Math.min(discards / shoeCards, 1);
  const top = FLOOR - share * HEIGHT;
  const edges = Array.from({ length: Math.floor(share * EDGES) }, (_, index) => {
    // Real discards are never squared up, so the edges stick out unevenly.
    const jog = ((index * 7) % 5) * 0.35;
    return `M${10.3 + jog} ${FLOOR - ((index + 0.5) * HEIGHT) / EDGES}h42`;
  });
  const decks = shoeCards / DECK.length;
  const notches = Array.from(
    { length: notched ? Math.floor(decks) : 0 },
    (_, index) => `M57 ${FLOOR - ((index + 1) * HEIGHT) / decks}h6`,
  );
  const size = counted(Number(decks.toFixed(1)), "deck");
  const label = `A discard tray for ${size}, ${Math.round(share * 100)}% full`;
  return svg(
    "svg",
    { class: "tray", viewBox: "0 0 64 116", role: "img", "aria-label": label },
    svg("path", { class: "glass", d: `M7 ${FLOOR - HEIGHT}V${FLOOR}H57V${FLOOR - HEIGHT}` }),
    svg("rect", { class: "pile", x: 11, y: top, width: 42, height: FLOOR - top }),
    svg("path", { class: "edges", d: edges.join("") }),
    svg("path", { class: "back", d: discards ? `M10.500 ${top}h43` : "" }),
    svg("path", { class: "notches", d: notches.join("") }),
    svg("rect", { class: "foot", x: 2, y: FLOOR, width: 60, height: 7, rx: 2 }),
  );
}
