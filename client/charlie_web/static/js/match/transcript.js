/** @import { GameEvent, MatchSeat, Moved } from "#protocol" */
import { capitalized, fieldsInWords, spaced } from "../base-table/game-words.js";
import { formatChips } from "../game/words.js";
import { isGamesOwn } from "./reducer.js";

const MOST_LINES = 200;

/** @typedef {{id: number, text: string, heading: boolean}} Line */

/**
 * A game's own line for an event: "" for none, or `undefined` for the usual one. `name` and `mine`
 * are of the event's seat, and `log` has the round's earlier events.
 * @typedef {(event: GameEvent, about: {name: string, mine: boolean, log: GameEvent[]}) => string | undefined} Describe
 */

/** @param {Moved} moved */
export const moveInWords = ({ action, cents }) =>
  cents === null ? spaced(action) : `${spaced(action)} ${formatChips(cents)}`;

/** What has happened at a guest game's table, in plain words. It runs on from round to round. */
export class Transcript {
  /** @type {Line[]} */
  lines = [];
  /** The results of the latest round that was settled. @type {{round: number, lines: string[]}} */
  results = { round: 0, lines: [] };
  #round = 0;
  #nextId = 0;
  /** The cards last told of, by seat, so that a showdown does not repeat one's own. @type {Map<number | null, string>} */
  #told = new Map();

  /** @type {GameEvent[]} */
  #log = [];

  /** @param {Describe} describe */
  constructor(describe = () => undefined) {
    this.describe = describe;
  }

  clear() {
    this.#log = [];
    this.lines = [];
    this.results = { round: 0, lines: [] };
  }

  /** @param {GameEvent} event @param {MatchSeat[]} seats @param {MatchSeat | null} mySeat */
  add(event, seats, mySeat) {
    const number = "seat" in event && typeof event.seat === "number" ? event.seat : null;
    const seat = seats.find((each) => each.seat === number);
    const name = number === null ? "" : (seat?.name ?? `Seat ${number + 1}`);
    const mine = seat !== undefined && seat.seat === mySeat?.seat;
    const usual = isGamesOwn(event)
      ? ownEventInWords(event, name)
      : this.#inWords(event, name, mine);
    if (event.type === "match_started") this.#log = [];
    const text = this.describe(event, { name, mine, log: this.#log }) ?? usual;
    this.#log.push(event);
    if (!text) return;
    const line = { id: this.#nextId++, text, heading: event.type === "match_started" };
    this.lines = [...this.lines, line].slice(-MOST_LINES);
  }

  /** @param {GameEvent} event @param {string} name of the event's seat, or "" @param {boolean} mine */
  #inWords(event, name, mine) {
    switch (event.type) {
      case "match_started":
        this.#round = event.round;
        this.#told.clear();
        return `Round ${event.round}`;
      case "cards": {
        const faces = event.cards.filter((card) => card !== null).join(" ");
        const isNews = faces && faces !== this.#told.get(event.seat);
        this.#told.set(event.seat, faces);
        if (!isNews) return "";
        if (!name) return `On the table: ${faces}`;
        return mine ? `You hold ${faces}` : `${name} shows ${faces}`;
      }
      case "remark":
        return `${name} ${event.text}`.trim();
      case "moved":
        return `${mine ? "You" : name}: ${moveInWords(event)}`;
      case "settled": {
        if (this.results.round !== this.#round) this.results = { round: this.#round, lines: [] };
        const text = resultInWords(event.net_cents, name, mine);
        if (mine) this.results.lines.unshift(text);
        else this.results.lines.push(text);
        return text;
      }
      case "round_voided":
        return `The round is void: ${event.reason}`;
      case "left":
        return `${name} leaves`;
      default:
        return "";
    }
  }
}

/** @param {number} netCents @param {string} name @param {boolean} mine */
function resultInWords(netCents, name, mine) {
  const verb = netCents > 0 ? "win" : netCents < 0 ? "lose" : "break";
  const amount = netCents ? formatChips(Math.abs(netCents)) : "even";
  return mine ? `You ${verb} ${amount}` : `${name} ${verb}s ${amount}`;
}

/** An event that only its game knows, as its type and fields. @param {{type: string}} event @param {string} name */
function ownEventInWords({ type, ...fields }, name) {
  const shown = Object.entries(fields).filter(
    ([key, value]) => key !== "seq" && value !== null && !(name && key === "seat"),
  );
  const details = fieldsInWords(Object.fromEntries(shown)).join(", ");
  const text = spaced(type) + (details && ` (${details})`);
  return name ? `${name}: ${text}` : capitalized(text);
}
