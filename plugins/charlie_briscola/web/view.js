/**
 * The Briscola table. What it shows depends on the view alone; an event only adds movement.
 * @import { MatchView, OpenDecision } from "#protocol"
 * @import { Player, Slot } from "./places.js"
 * @import { BriscolaEvent } from "./position.js"
 */
import { html } from "./nodes.js";
import { Hand, OwnHand, Score, Stock, TrickPlace } from "./places.js";
import { Position } from "./position.js";
import { does, shortName } from "./words.js";

export { cardName as actionName } from "./deck.js";
export { describe, howToPlay } from "./words.js";
export const drawsActions = true;
export const fillsPage = true;
export const pausesMs = { moved: 380, trick_won: 1000, cards: 140 };

/** @typedef {MatchView & {seat: number | null, my_turn: OpenDecision | null, advice: string | null, last_round: MatchView | null}} View */

const FLIGHT_MS = 320;

/** @param {HTMLElement} element @param {{move: (action: string) => void}} table */
export default async function start(element, { move }) {
  const [farScore, nearScore, farHand, nearHand] = [
    new Score(),
    new Score(),
    new Hand(),
    new Hand(),
  ];
  const ownHand = new OwnHand(move);
  const stock = new Stock();
  const trick = new TrickPlace("trick", "Trick");
  const lastTrick = new TrickPlace("last-trick", "Last trick", html("b", "", "Last trick"));
  const banner = html("div", "announcement");
  for (const { node } of [farScore, farHand]) node.classList.add("far");
  for (const { node } of [nearScore, nearHand, ownHand]) node.classList.add("near");
  const places = [farScore, farHand, stock, trick, lastTrick, nearHand, ownHand, nearScore];
  const slots = [farHand, trick, lastTrick, nearHand, ownHand].flatMap((place) => place.slots);
  await addStyles();
  element.append(html("div", "briscola", ...places.map(({ node }) => node), banner));

  /** @param {View} view */
  function draw(view) {
    const { position, players } = gameOnShow(view);
    const [far, near] = players;
    const { hands, points, trump } = position;
    const isOver = Object.keys(position.nets).length > 0;
    /** @param {Score} score @param {Player | undefined} player */
    const showScore = (score, player) =>
      score.update(
        player,
        points[player?.seat ?? -1] ?? 0,
        !!player && player.seat === view.turn?.seat,
      );
    showScore(farScore, far);
    showScore(nearScore, near);
    const [farCards, nearCards] = players.map((player) => hands[player?.seat ?? -1] ?? []);
    const isPlaying = Boolean(near?.mine && nearCards.length && !isOver);
    farHand.update(far, farCards);
    nearHand.update(near, isPlaying ? [] : nearCards);
    ownHand.update(isPlaying ? nearCards : [], trump?.[1] ?? "", !!view.my_turn, view.advice);
    [ownHand.node.hidden, nearHand.node.hidden] = [!isPlaying, isPlaying];
    stock.update(position);
    trick.update(position.trick, players);
    lastTrick.update(position.lastTrick, players);
    banner.hidden = farCards.length + nearCards.length > 0 && !isOver;
    banner.replaceChildren(...(isOver ? result(position, players) : welcome(view)));
  }

  /** @param {View} view @param {BriscolaEvent | null} event @param {number} tempo */
  return (view, event, tempo) => {
    if (!event || !tempo) return draw(view);
    const before = slots.map((slot) => ({ slot, card: slot.card, box: boxOf(slot) }));
    draw(view);
    const left = before.filter(({ slot, card }) => card !== undefined && slot.card !== card);
    for (const { slot, card } of before) {
      if (slot.card === card || slot.card === undefined) continue;
      // A card comes from where it lay, or from among the backs, or else from the stock.
      const source =
        left.find((each) => each.card === slot.card) ?? left.find((each) => each.card === null);
      fly(slot, source?.box ?? boxOf(stock.pile), FLIGHT_MS * tempo);
    }
  };
}

/** Waits for the style sheet, so that nothing is drawn without it. */
function addStyles() {
  const href = new URL("view.css", import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  return new Promise((resolve, reject) => {
    Object.assign(link, { onload: resolve, onerror: reject });
    document.head.append(link);
  });
}

/**
 * The game in play, or the one just finished, and its players with the far one first.
 * @param {View} view @returns {{position: Position, players: (Player | undefined)[]}}
 */
function gameOnShow(view) {
  const shown = view.last_round ?? view;
  const dealtIn = shown.seats.filter((seat) => seat.stack_cents !== null);
  // Once a game is cleared away, the seats in its log may belong to other players.
  const position = new Position(dealtIn.length ? /** @type {BriscolaEvent[]} */ (shown.log) : []);
  const myId = view.seats.find(({ seat }) => seat === view.seat)?.player_id;
  const seats = dealtIn.length
    ? Object.keys(position.hands).map(Number)
    : view.seats.map(({ seat }) => seat);
  const players = seats.map((seat) => {
    const player = (dealtIn.length ? dealtIn : view.seats).find((each) => each.seat === seat);
    return { seat, name: player?.name ?? "Opponent", mine: !!player && player.player_id === myId };
  });
  const near = players.find(({ mine }) => mine) ?? (view.seat === null ? players[1] : players[0]);
  return { position, players: [players.find((player) => player !== near), near] };
}

/** @param {View} view */
function welcome({ seats, seat }) {
  const isAlone = seat !== null && seats.length < 2;
  const note = isAlone ? "Waiting for a second player" : "61 of the 120 points win";
  return [html("strong", "", "Briscola"), html("span", "", note)];
}

/** @param {Position} position @param {(Player | undefined)[]} players */
function result({ points, nets }, players) {
  const [far, near] = /** @type {Player[]} */ (players);
  const lead = points[near.seat] - points[far.seat];
  const [first, second] = lead < 0 ? [far, near] : [near, far];
  const chips = Math.abs(nets[near.seat] ?? nets[far.seat]) / 100;
  const stake = `${lead > 0 ? "+" : "−"}${chips.toLocaleString("en")} chip${chips === 1 ? "" : "s"}`;
  return [
    html("strong", "", lead ? does({ ...first, name: shortName(first) }, "win") : "A draw"),
    html("span", "final", `${points[first.seat]} to ${points[second.seat]}`),
    ...(near.mine && lead ? [html("span", lead > 0 ? "won" : "lost", stake)] : []),
  ];
}

/** @param {Slot} slot */
const boxOf = (slot) => slot.node.getBoundingClientRect();

/** Brings a slot's card in from another place. @param {Slot} slot @param {DOMRect} from @param {number} duration */
function fly(slot, from, duration) {
  const to = boxOf(slot);
  if (!to.width) return;
  const across = from.left + from.width / 2 - to.left - to.width / 2;
  const down = from.top + from.height / 2 - to.top - to.height / 2;
  const scale = Math.min(from.width, from.height) / to.width;
  slot.node.firstElementChild?.animate(
    { transform: [`translate(${across}px, ${down}px) scale(${scale})`, "none"] },
    { duration, easing: "ease-out" },
  );
}
