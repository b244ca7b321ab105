/**
 * @import { GameTableInfo, MatchSeat, MatchView } from "#protocol"
 * @import { MatchVisit } from "./match-visit.js"
 */
import { CENTS } from "../game/reducer.js";
import { counted, formatChips, formatNet } from "../game/words.js";
import { toneOf } from "../table/hand.js";
import { roleOf } from "../table/seat.js";
import { drawCard } from "../ui/card.js";
import { el, reconcile, setText, svg } from "../ui/dom.js";
import { logOf } from "./reducer.js";
import "./styles.js";
import { moveInWords } from "./transcript.js";

/** The most letters that fit across a card at their usual width. */
const LETTERS_ACROSS = 3;

/** The table of a game without a module: the other seats, the table's cards, and one's own seat. */
export class DefaultView extends HTMLElement {
  #others = el("div", { class: "match-seats" });
  #board = el("div", { class: "match-cards", role: "group", "aria-label": "The table's cards" });
  #note = el("p", { class: "match-note" });
  #own = el("div", { class: "match-seats" });

  constructor() {
    super();
    this.append(this.#others, this.#board, this.#note, this.#own);
  }

  /** @param {Pick<MatchVisit, "mySeat" | "lastRound">} visit @param {GameTableInfo} table @param {MatchView} view */
  update({ mySeat, lastRound }, table, view) {
    const shown = lastRound ?? view;
    drawCards(this.#board, shown.board, shown.round);
    this.#board.hidden = !shown.board.length;
    const missing = table.min_players - view.seats.filter((seat) => !seat.away).length;
    const waits = view.phase !== "playing" && missing > 0;
    setText(this.#note, waits ? `Waiting for ${counted(missing, "more player")}` : table.title);
    this.#note.hidden = !waits && !this.#board.hidden;
    this.classList.toggle("crowded", view.seats.length > 4);

    /** @param {Element} row @param {MatchSeat[]} seats */
    const fill = (row, seats) => {
      const places = reconcile(
        row,
        seats,
        (seat) => seat.player_id,
        () => new SeatPlace(),
      );
      for (const [place, seat] of places) place.update(seat, shown, seat === mySeat);
    };
    // The others are in playing order, starting after the player.
    const index = mySeat ? view.seats.indexOf(mySeat) : -1;
    fill(this.#others, [
      ...view.seats.slice(index + 1),
      ...view.seats.slice(0, Math.max(index, 0)),
    ]);
    fill(this.#own, mySeat ? [mySeat] : []);
  }
}
customElements.define("charlie-default-view", DefaultView);

/** One seat: its cards, its name, its stack, and its last move or its result. */
class SeatPlace extends HTMLElement {
  #cards = el("div", { class: "match-cards" });
  #name = el("bdi", { class: "name" });
  #role = el("span", { class: "role" });
  #stack = el("span", { class: "balance" });
  #news = el("span");

  constructor() {
    super();
    const detail = el("span", {}, this.#role, this.#stack);
    const plate = el("div", { class: "plate" }, this.#name, detail);
    this.append(this.#cards, el("div", { class: "match-player" }, plate, this.#news));
  }

  /** @param {MatchSeat} seat @param {MatchView} shown the round on show, which may be the last @param {boolean} mine */
  update(seat, shown, mine) {
    const played = shown.seats.find((each) => each.player_id === seat.player_id) ?? seat;
    const { stack_cents, net_cents } = played;
    this.role = "group";
    this.ariaLabel = mine ? "Your seat" : seat.name;
    this.classList.toggle("mine", mine);
    this.classList.toggle("acting", shown.turn?.seat === seat.seat);
    drawCards(this.#cards, played.cards, shown.round);
    setText(this.#name, seat.name);
    setText(this.#role, roleOf(seat, mine));
    const waiting = seat.bet > 0 && seat.stack_cents === null;
    const left = stack_cents === null ? null : stack_cents + (net_cents ?? 0);
    const stack = waiting ? seat.bet * CENTS : left;
    setText(this.#stack, stack === null ? "" : `Stack ${formatChips(stack)}`);

    const moves = stack_cents === null ? [] : logOf(shown).filter(({ type }) => type === "moved");
    const last = moves.findLast((event) => "seat" in event && event.seat === seat.seat);
    const move = last?.type === "moved" ? moveInWords(last) : "";
    setText(this.#news, net_cents === null ? move : net_cents ? formatNet(net_cents) : "Even");
    this.#news.className = `extra ${toneOf(net_cents)}`;
  }
}
customElements.define("charlie-match-seat", SeatPlace);

/** @param {HTMLElement} row @param {(string | null)[]} cards @param {number} round */
function drawCards(row, cards, round) {
  row.style.setProperty("--count", String(cards.length || 1));
  reconcile(row, cards, (card, index) => JSON.stringify([round, index, card]), drawNamedCard);
}

/** A card that shows its name, since each game has its own suits. @param {string | null} card */
function drawNamedCard(card) {
  if (card === null) return drawCard(null);
  const squeezed = card.length > LETTERS_ACROSS && {
    textLength: 84,
    lengthAdjust: "spacingAndGlyphs",
  };
  return svg(
    "svg",
    { class: "card named", viewBox: "0 0 100 140", role: "img", "aria-label": card },
    svg("rect", { class: "court", x: 6, y: 6, width: 88, height: 128, rx: 5 }),
    svg("text", { x: 50, y: 85, ...squeezed }, card),
  );
}
