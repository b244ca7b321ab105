/** The jack, the knight and the king, each holding the emblem of his suit. */
import { disc, PAINT, path, placed } from "./nodes.js";
import { SUITS } from "./suits.js";

const { ink, paper, red, gold, wood, skin } = PAINT;

/** A face round the origin. @param {string} hair */
const head = (hair) => [
  path("M-10-4q-4 10-1 14h22q3-4-1-14z", hair),
  path("M-8-6h16v7q-1 9-8 9t-8-9z", skin),
  disc(-3.4, -0.5, 0.6, ink),
  disc(3.4, -0.5, 0.6, ink),
  path("M0 0l-1 3h1.500M-2 6q2 1.200 4 0"),
];

/** An emblem, and the hand at `x`, `y` that holds it up. @param {string} suit @param {number} x @param {number} y */
function held(suit, x, y, size = 1) {
  const { emblem, isLong } = SUITS[suit];
  const [rise, scale] = isLong ? [23, 0.8] : [16, 0.72];
  return [placed(emblem(), x, y - rise * size, scale * size), disc(x, y, 3.6, skin)];
}

/** @param {string} suit */
function jack(suit) {
  const { cloth, trim } = SUITS[suit];
  return [
    path("M48 112l1 32h6l2-32z", trim),
    path("M59 112l4 32h6l-1-32z", paper),
    path("M49 141h6v7H41q1-4 8-7zM63 141h6q7 3 8 7H63z", wood),
    path("M48 71L37 91l-12 3 2 7 15-3 9-14zM68 71l14 17-11 12-4-5 7-7-9-7z", trim),
    path("M47 71q11-6 22 0l-1 23 7 22q-17 5-34 0l7-22z", cloth),
    path("M52 98l-3 19M58 98v20M64 98l3 19M58 74v18"),
    path("M47.500 92h21v5h-21zM50 68l8 8 8-8z", gold),
    placed(head(wood), 58, 58),
    path("M62 47q4-14 19-13-3 12-19 13z", paper),
    path("M45 53q-1-10 13-10t13 9q-13-2-26 1z", cloth),
    ...held(suit, 24, 97),
  ];
}

/** @param {string} suit */
function knight(suit) {
  const { cloth, trim } = SUITS[suit];
  const coat = SUITS[suit].isLong ? "#ece4d4" : "#b9793f";
  return [
    path("M82 103q12 0 10 18-1 9-5 13 2-15-6-23zM23 70q20 0 25 28l-9 2z", "#4a3222"),
    path("M67 121l3 14-4 13h6l5-14-1-12z", coat),
    path(
      "M30 108l-4-18-9 7q-8 1-8-6l9-17v-9l6 6q14 3 18 28l31-1q13 2 12 16l-2 10 4 10-2 14h-6l1-13-7-11q-14 4-29 0l-1 24h-6l-1-24-12-1 2 11-6 1-4-17z",
      coat,
    ),
    path("M36.500 144h7v4h-7zM78.500 144h7v4h-7zM66 144h7v4h-7z", ink),
    disc(20, 80, 0.9, ink),
    path("M46 98h27v18q-14 5-27 0z", trim),
    path("M46 113q13 5 27 0v4q-14 5-27 0z", gold),
    path("M66 66l9 10 5-3 3 6-9 5-10-8z", trim),
    path("M50 66q9-5 18 0l-1 24 1 10-11 4v14h-8l-1-18 4-10z", cloth),
    path("M49 115h8v12H43q1-3 6-5z", wood),
    path("M51.500 87h16v4.500h-16z", gold),
    path("M52 66l-6 14-7 4 3 6 9-5 6-11z", trim),
    path("M12 87l8 7M17 91q12 4 22-4"),
    disc(39, 87, 3.2, skin),
    placed(head(ink), 59, 54, 0.92),
    path("M58 40q-4-11-16-8 4 10 16 8z", red),
    path("M47 51l3-3q0-9 9-9t9 9l3 3q-12-3-24 0z", PAINT.steel),
    ...held(suit, 82, 77, 0.8),
  ];
}

/** @param {string} suit */
function king(suit) {
  const { cloth, trim } = SUITS[suit];
  return [
    path("M45 70Q33 100 30 146h58Q85 100 71 70z", cloth),
    path("M53 74l-6 72h23l-7-72z", trim),
    path("M53 74l-6 72h4l5-72zM63 74l7 72h-4l-6-72zM30.500 140h57l.5 8H30z", gold),
    path("M44 80l-8 12-11 2 2 9 15-2 7-10zM73 80l7 19-15 9-3-7 9-5-3-8z", cloth),
    disc(62, 105, 3.6, skin),
    path("M43 70q15-8 30 0l4 13q-19 9-38 0z", paper),
    path("M45 77v3M50 81v3M66 81v3M71 77v3"),
    placed(head("#d9d4c8"), 58, 57),
    path("M50 59q0 16 8 20 8-4 8-20-3 5-8 3-5 2-8-3z", "#d9d4c8"),
    path("M56 65h4"),
    path("M48 52l-4-17 8 7 6-11 6 11 8-7-4 17z", gold),
    disc(58, 46, 2.2, red),
    ...held(suit, 23, 98),
  ];
}

/** @type {Record<string, (suit: string) => Node[]>} */
export const FIGURES = { J: jack, N: knight, K: king };
