/** A card of the Italian deck, drawn as SVG on a 100 by 160 face. */
import { cardLabel, pointsOf } from "./deck.js";
import { FIGURES } from "./figures.js";
import { disc, PAINT, path, placed, shape } from "./nodes.js";
import { SUITS } from "./suits.js";

const OUTLINED = { stroke: PAINT.ink, "stroke-width": 0.9, "stroke-linejoin": "round" };
/** The middle of the room under the index. */
const [MIDDLE_X, MIDDLE_Y] = [50, 92];

/**
 * How each rank's pips lie: their scale, the pips in each row, and the gaps across and down.
 * @typedef {Record<string, [scale: number, rows: number[], across: number, down: number]>} Layouts
 */

/** @type {Layouts} */
const ROUND_PIPS = {
  A: [1.6, [1], 0, 0],
  2: [1.25, [1, 1], 0, 58],
  3: [1.02, [1, 2], 43, 54],
  4: [1, [2, 2], 43, 56],
  5: [0.88, [2, 1, 2], 48, 39],
  6: [0.88, [2, 2, 2], 43, 39],
  7: [0.7, [2, 3, 2], 29.5, 39],
};
/** @type {Layouts} */
const LONG_PIPS = {
  A: [1.42, [1], 0, 0],
  2: [1.3, [2], 38, 0],
  3: [1.12, [3], 28, 0],
  4: [0.72, [2, 2], 38, 60],
  5: [0.72, [2, 1, 2], 56, 30],
  6: [0.72, [3, 3], 28, 60],
  7: [0.72, [4, 3], 21, 60],
};

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  const { emblem, isLong } = SUITS[suit];
  const [scale, rows, across, down] = (isLong ? LONG_PIPS : ROUND_PIPS)[rank];
  return rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, column) => {
      const x = MIDDLE_X + (column - (count - 1) / 2) * across;
      return placed(emblem(), x, MIDDLE_Y + (row - (rows.length - 1) / 2) * down, scale);
    }),
  );
}

/** The laurel on each side of an ace. */
function wreath() {
  const leaf = () => [path("M0 0q-5-6 0-13 5 7 0 13z", "#7fbf4d")];
  return [-1, 1].flatMap((side) =>
    [16, 34, 52, 70, 88, 106, 124].map((degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const [x, y] = [side * 38 * Math.sin(angle), 56 * Math.cos(angle)];
      return placed(leaf(), MIDDLE_X + x, MIDDLE_Y + y, 1, side * (80 - degrees));
    }),
  );
}

/** A suit's emblem in a box of 40 by 40 round the origin. @param {string} suit */
function smallEmblem(suit) {
  const { emblem, isLong } = SUITS[suit];
  return [isLong ? placed(emblem(), 0, 0, 0.66, 40) : placed(emblem(), 0, 0)];
}

/** The rank and suit in one corner, and any points in the other. @param {string} card */
function index(card) {
  const [rank, suit] = card;
  const points = pointsOf(card);
  const letter = shape("text", { class: "rank", x: 16, y: 26, fill: SUITS[suit].colour }, rank);
  const badge = [
    disc(82, 17, 12.5, PAINT.ink),
    shape("text", { class: "points", x: 82, y: 22.5, fill: "#ffe39a" }, String(points)),
  ];
  return [letter, placed(smallEmblem(suit), 38, 17, 0.48), ...(points ? badge : [])];
}

/** @param {string} card */
function face(card) {
  const [rank, suit] = card;
  if (rank in FIGURES) {
    const ground = shape("ellipse", {
      cx: 54,
      cy: 148,
      rx: 40,
      ry: 5,
      fill: "#dfd2a8",
      stroke: "none",
    });
    return [ground, ...FIGURES[rank](suit), ...index(card)];
  }
  return [...(rank === "A" ? wreath() : []), ...pips(rank, suit), ...index(card)];
}

const back = () => [
  shape("rect", { x: 6, y: 6, width: 88, height: 148, rx: 5, fill: "#8c1c28", stroke: "none" }),
  shape(
    "g",
    { stroke: "#ecc770", "stroke-width": 1.2 },
    path("M12 12h76v136H12zM50 14l36 66-36 66-36-66zM50 34l25 46-25 46-25-46z"),
  ),
  placed(SUITS.d.emblem(), 50, 80, 0.8),
];

/** @param {string | null} card `null` is face down */
export const drawCard = (card) =>
  shape(
    "svg",
    { class: "italian", viewBox: "0 0 100 160", role: "img", "aria-label": cardLabel(card) },
    shape("g", OUTLINED, ...(card ? face(card) : back())),
  );

/** A suit's emblem alone, to go beside its name. @param {string} suit */
export const drawSuit = (suit) =>
  shape(
    "svg",
    { class: "emblem", viewBox: "-28 -28 56 56", "aria-hidden": "true" },
    shape("g", OUTLINED, ...smallEmblem(suit)),
  );
