/** The four emblems, each drawn round the origin. Coins and cups are 40 high, and the others 80. */
import { disc, PAINT, path, placed } from "./nodes.js";

const { red, blue, green, gold, amber, steel, wood } = PAINT;

const coin = () => [
  disc(0, 0, 19, gold),
  disc(0, 0, 14.5, "#fbe08a"),
  ...[0, 45, 90, 135].map((degrees) =>
    placed(
      [path("M0-13Q5-7 0 0q-5 7 0 13Q5 7 0 0q-5-7 0-13z", degrees % 90 ? gold : amber)],
      0,
      0,
      1,
      degrees,
    ),
  ),
  disc(0, 0, 3.4, red),
];

const cup = () => [
  path("M-2.500 2h5v9q2 5 9 6v3h-23v-3q7-1 9-6z", gold),
  path("M-15-16h30Q15 2 0 4q-15-2-15-20z", red),
  path("M-14.200-10h28.400l-1.700 4.500h-25z", gold),
  path("M-16.500-20h33v4h-33z", gold),
  path("M-6 8q6-5 12 0-6 5-12 0z", red),
];

const sword = () => [
  path("M0-41l5.500 11-1 50h-9l-1-50z", steel),
  path("M0-41l5.500 11-1 50H0z", blue),
  path("M-2.500 23h5v12h-5z", red),
  path("M-12 16q2 3 12 3t12-3q1 8-12 8t-12-8z", gold),
  disc(0, 37, 3.6, gold),
];

const baton = () => [
  path("M5-10q1-10 9-13 1 10-9 13zM-4 10q-8-3-9-13 8 3 9 13z", "#7fbf4d"),
  path("M-3 38Q-4 10-6-12l-4-5 3-3q-4-20 7-20t8 14l3 1-1 5-3 2Q4 10 3 38q-3 3-6 0z", green),
  path("M-3.500 24h7L3 38q-3 3-6 0z", wood),
  path("M-4 20h8v4h-8z", gold),
  path("M-2-33q-1 7 0 13M3-27q0 6-1 11M0-9v14"),
];

/**
 * Each suit's emblem and the colour of its index. `cloth` and `trim` dress its figures.
 * @type {Record<string, {emblem: () => Node[], isLong: boolean, colour: string, cloth: string, trim: string}>}
 */
export const SUITS = {
  b: { emblem: baton, isLong: true, colour: green, cloth: green, trim: red },
  c: { emblem: cup, isLong: false, colour: red, cloth: red, trim: blue },
  d: { emblem: coin, isLong: false, colour: amber, cloth: "#e39a1c", trim: green },
  s: { emblem: sword, isLong: true, colour: blue, cloth: blue, trim: red },
};
