/** Playing cards, drawn as SVG on a 100 by 140 face. */
import { cardName } from "../game/words.js";
import { svg } from "./dom.js";

/** Each suit fits a 20 by 20 box around the origin. @type {Record<string, string>} */
const SUITS = {
  s: "M0-10C3-5 9-2 9 3c0 4-5 6-8 2l2.500 5h-7L-1 5c-3 4-8 2-8-2 0-5 6-8 9-13z",
  h: "M0 10C-3 5-9.500 1-9.500-4c0-6 7.500-7 9.500-1.500C2-11 9.500-10 9.500-4 9.500 1 3 5 0 10z",
  d: "M0-10Q3.500-4.500 8 0 3.500 4.500 0 10-3.500 4.500-8 0-3.500-4.500 0-10z",
  c: "M-2.500-1.500a4.600 4.600 0 1 1 5 0A4.600 4.600 0 1 1 1 4l2.500 6h-7L-1 4a4.600 4.600 0 1 1-1.500-5.500z",
};

/** Pips as the rows of the two outer columns, then of the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [38, 102]],
  3: [[], [38, 70, 102]],
  4: [[38, 102], []],
  5: [[38, 102], [70]],
  6: [[38, 70, 102], []],
  7: [[38, 70, 102], [54]],
  8: [
    [38, 70, 102],
    [54, 86],
  ],
  9: [[34, 58, 82, 106], [70]],
  T: [
    [34, 58, 82, 106],
    [46, 94],
  ],
};

/** A king's crown, a queen's tiara and a jack's cap. @type {Record<string, string>} */
const HEADWEAR = {
  K: "M38 64l-3-22 9 9 6-15 6 15 9-9-3 22zM48.500 28h3v3h3v3h-9v-3h3z",
  Q: "M38 64l-4-15 8 5 1-12 4 8 3-13 3 13 4-8 1 12 8-5-4 15z",
  J: "M38 64q1-10-5-12 7-6 12 3-1-12 5-19 6 7 5 19 5-9 12-3-6 2-5 12z",
};

const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale) =>
  svg("path", {
    d: SUITS[suit],
    transform: `translate(${x} ${y}) scale(${y > 70 ? -scale : scale})`,
  });

/** @param {string} rank @param {string} suit */
function corner(rank, suit) {
  const ten = rank === "T" && { textLength: 26, lengthAdjust: "spacingAndGlyphs" };
  return [svg("text", { x: 16, y: 28, ...ten }, ten ? "10" : rank), pip(suit, 16, 43, 0.95)];
}

/** @param {string} rank @param {string} suit */
function centre(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 2.3)];
  if (rank in HEADWEAR) {
    return [
      svg("rect", { class: "court", x: 31, y: 22, width: 38, height: 96, rx: 3 }),
      svg("path", { class: "gilt", d: HEADWEAR[rank] }),
      svg("path", { d: "M37 66h26v4H37z" }),
      svg("path", { d: SUITS[suit], transform: "translate(50 93) scale(1.400)" }),
    ];
  }
  const [outer, middle] = PIPS[rank];
  return [
    ...outer.flatMap((y) => [pip(suit, 38, y, 0.8), pip(suit, 62, y, 0.8)]),
    ...middle.map((y) => pip(suit, 50, y, 0.8)),
  ];
}

const back = () => [
  svg("rect", { class: "back", x: 6, y: 6, width: 88, height: 128, rx: 5 }),
  svg("path", {
    class: "tracery",
    d: "M12 12h76v116H12zM50 14l36 56-36 56-36-56zM50 30l26 40-26 40-26-40z",
  }),
  svg("path", { class: "gilt", d: SUITS.s, transform: "translate(50 69) scale(1.300)" }),
];

/** @param {string | null} card `null` is face down */
export function drawCard(card) {
  const [rank, suit] = card ?? "";
  const art = card
    ? [...corner(rank, suit), svg("g", UPSIDE_DOWN, ...corner(rank, suit)), ...centre(rank, suit)]
    : back();
  return svg(
    "svg",
    {
      class: suit === "h" || suit === "d" ? "card red" : "card",
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": cardName(card),
    },
    ...art,
  );
}
