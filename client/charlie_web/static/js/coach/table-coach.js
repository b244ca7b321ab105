/**
 * @import { Action, CountingSystem, Mark, SystemPlay, TableEvent } from "#protocol"
 * @import { Visit } from "../table/visit.js"
 * @import { Remark } from "./wording.js"
 */
import "./styles.js";
import { DECK, shoeSize, startingCount } from "../game/composition.js";
import { CENTS, handWithId } from "../game/reducer.js";
import { boxesOf } from "../game/table-reducer.js";
import { ACTION_NAMES, counted } from "../game/words.js";
import { messageOf } from "../net/api.js";
import { session } from "../net/session.js";
import { newId } from "../net/storage.js";
import { button, el } from "../ui/dom.js";
import { drawRemark, Quiz } from "./quiz.js";
import { coachSettings } from "./settings.js";
import { countText, fetchSystem, judgedDecks, tagSum, trueCount } from "./system.js";
import { betRemark, playRemark } from "./wording.js";

const MOST_REMARKS = 3;

/** Counts a table by the player's system, asks for the count, and marks bets and plays. */
export class TableCoach {
  #visit;
  #changed;
  #remarks = el("p", { class: "coach-remarks" });
  #askMe = button("Ask me", () => this.#ask(), { "aria-keyshortcuts": "Q", title: "Ask me (Q)" });
  #strip = el("div", { class: "coach-strip" }, this.#remarks, this.#askMe);
  /** Only the verdict on an answer is spoken, because the player has just asked for it. */
  #spoken = el("p", { class: "visually-hidden", role: "status" });
  #quiz = new Quiz(
    (mark, remark) => this.#answered(mark, remark),
    () => this.#quizClosed(),
  );
  node = el("section", { class: "coach", "aria-label": "Coach", tabindex: -1, hidden: true });
  /** @type {CountingSystem | null} */
  #system = null;
  /** The settings that `#system` was asked for. @type {object | null} */
  #settings = null;
  #problem = "";
  /** @type {Remark[]} */
  #shown = [];
  /** The system's play for the player's latest decision. @type {{key: string, turn: number, play: Promise<SystemPlay | null>, known?: SystemPlay | null} | null} */
  #decision = null;
  #roundsUnasked = 0;
  /** @type {number | null} */
  #lastRunning = null;

  /** @param {Visit} visit @param {() => void} changed called when an answer from the house arrives */
  constructor(visit, changed) {
    this.#visit = visit;
    this.#changed = changed;
    this.node.append(this.#strip, this.#quiz.node, this.#spoken);
  }

  /** The count by the player's system, in words. It is empty until the system has loaded. */
  get countLine() {
    const { table, view } = this.#visit;
    const system = this.#system;
    if (!table || !view || !system) return this.#problem;
    const running = this.#freshCount(system) + tagSum(system, view.seen);
    const unseen = Math.max(shoeSize(table.rules, view) - view.seen.length, 0);
    // With the coach, the decks are those that a player would judge, as in its questions.
    const judged = this.#coaching && system.true_count;
    const decks = judged ? judgedDecks(system, unseen) : unseen / DECK.length;
    const cards = judged ? decks * DECK.length : unseen;
    return [
      coachSettings.current.system && coachSettings.current.system !== "hi-lo" && system.title,
      `Running ${countText(running)}`,
      system.true_count && `True ${countText(trueCount(system, running, cards))}`,
      `${judged ? counted(decks, "deck") : `${decks.toFixed(1)} decks`} unseen`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  /** What to say beside the advisor where the count has a say in the open decision. */
  get hint() {
    const play = this.#coaching && this.#decision?.known;
    if (!play || play.index === null || !this.#system) return "";
    return `At this count ${this.#system.title} says ${ACTION_NAMES[play.action]}.`;
  }

  /** Whether a play is right by an index, whatever the advisor says. @param {Action} action */
  async callsFor(action) {
    const play = this.#coaching ? await this.#decision?.play : null;
    return Boolean(play && play.index !== null && play.accepted.includes(action));
  }

  /** @param {boolean} countIsShown @param {TableEvent} [event] */
  update(countIsShown, event) {
    const { view } = this.#visit;
    if (this.#settings !== coachSettings.current) this.#loadSystem();
    const betting = view?.phase === "betting";
    // After a lost connection the table may be taking bets again, but with other cards seen.
    const isStale = view?.seen.length !== this.#quiz.discards;
    if (!this.#coaching || !betting || countIsShown || isStale) this.#quiz.close();
    if (event?.type === "shuffled") this.#lastRunning = null;
    this.node.hidden = !this.#coaching;
    this.#askMe.disabled = !betting || countIsShown || !this.#system;
    if (this.#coaching) {
      this.#prepareDecision();
      if (event) this.#follow(event);
    }
    this.#drawRemarks();
  }

  /** Begins the questions, at the player's request. */
  #ask() {
    this.#beginQuiz();
    this.#quiz.focus();
  }

  get #coaching() {
    const { mySeat, superseded } = this.#visit;
    return Boolean(coachSettings.current.at_table && mySeat && !mySeat.autoplay && !superseded);
  }

  /** The table's terms and a copy of the cards seen, as the coach's routes take them. */
  get #shoe() {
    const { table, view } = this.#visit;
    const { rules, min_bet, max_bet } = table ?? {};
    return {
      rules,
      min_bet,
      max_bet,
      seen: [...(view?.seen ?? [])],
      composition: view?.composition,
    };
  }

  /** @param {CountingSystem} system */
  #freshCount({ initial, tags }) {
    const { table, view } = this.#visit;
    return initial + (table && view ? startingCount(table.rules, view, (card) => tags[card]) : 0);
  }

  async #loadSystem() {
    const settings = coachSettings.current;
    if (!this.#visit.table) return;
    this.#settings = settings;
    this.#system = this.#decision = this.#lastRunning = null;
    this.#shown = [];
    this.#quiz.close();
    const outcome = await fetchSystem(settings, this.#visit.table).catch(messageOf);
    if (settings !== this.#settings) return;
    this.#problem = typeof outcome === "string" ? outcome : "";
    this.#system = typeof outcome === "string" ? null : outcome;
    this.#changed();
  }

  /** @param {TableEvent} event */
  #follow(event) {
    if (event.type === "round_started") {
      this.#shown = [];
      this.#roundsUnasked += 1;
      this.#markBets();
    } else if (event.type === "played" && event.turn === this.#decision?.turn) {
      const { play } = this.#decision;
      this.#decision = null;
      play.then(
        (due) => due && this.#system && this.#say(playRemark(this.#system, due, event.action)),
      );
    } else if (event.type === "betting_opened") {
      this.#decision = null;
      // A system that could not be loaded is tried again between rounds.
      if (this.#problem) this.#settings = null;
      const every = coachSettings.current.ask_every;
      const due = every && this.#roundsUnasked >= every && this.#visit.view?.seen.length;
      if (due && !this.#askMe.disabled) this.#beginQuiz();
    }
  }

  /** Asks at once for the system's play, so that it is usually here before the player has chosen. */
  #prepareDecision() {
    const { myTurn, view } = this.#visit;
    const key = `${view?.round}:${myTurn?.turn}`;
    if (!myTurn || !view || key === this.#decision?.key) return;
    const { cards, from_split } = handWithId(view, myTurn.hand_id);
    const facing = { cards, from_split, upcard: view.dealer?.cards[0], actions: myTurn.actions };
    /** @type {Promise<SystemPlay | null>} */
    const play = this.#send("plays", facing);
    this.#decision = { key, turn: myTurn.turn, play };
    play.then((known) => {
      if (this.#decision?.key === key) this.#decision.known = known;
      this.#changed();
    });
  }

  async #markBets() {
    const { view, mySeat } = this.#visit;
    const boxes = view && mySeat ? boxesOf(view, mySeat.seat).filter((box) => box.bet) : [];
    if (!mySeat || !boxes.length) return;
    const sideBets = boxes.flatMap((box) => Object.values(box.side_bets));
    const aside = sideBets.reduce((sum, { chips }) => sum + chips, 0);
    const bankroll = Math.floor(mySeat.balance_cents / CENTS) - aside;
    /** @type {Mark | null} */
    const mark = await this.#send("bets", {
      id: newId(),
      bets: boxes.map((box) => box.bet),
      bankroll,
    });
    if (mark) this.#say(betRemark(mark));
  }

  /** @template Reply @param {string} route @param {object} body @returns {Promise<Reply | null>} */
  async #send(route, body) {
    try {
      return await session.request("POST", `/me/coach/${route}`, { ...this.#shoe, ...body });
    } catch (error) {
      this.#say({ right: false, text: `Not marked. ${messageOf(error)}` });
      return null;
    }
  }

  #beginQuiz() {
    const { table, view } = this.#visit;
    const [system, shoe] = [this.#system, this.#shoe];
    if (!table || !view || !system) return;
    this.#roundsUnasked = 0;
    this.#quiz.begin({
      system,
      discards: shoe.seen.length,
      shoeCards: shoeSize(table.rules, view),
      lastRunning: this.#lastRunning ?? this.#freshCount(system),
      mark: (answer) => session.request("POST", "/me/coach/answers", { ...shoe, ...answer }),
    });
    this.#strip.hidden = true;
    this.#showInQuiz();
  }

  /** @param {Mark} mark @param {Remark} remark */
  #answered(mark, remark) {
    if (mark.kind === "running") {
      this.#lastRunning = mark.expected;
      this.#shown = [];
    }
    this.#say(remark);
    this.#spoken.textContent = `${remark.right ? "Right" : "No"}. ${remark.text}`;
  }

  #quizClosed() {
    this.#strip.hidden = false;
    if (this.node.contains(document.activeElement)) this.node.focus({ preventScroll: true });
  }

  /** @param {Remark} remark */
  #say(remark) {
    this.#shown.push(remark);
    // A mark that was right makes room before one that was wrong.
    if (this.#shown.length > MOST_REMARKS) {
      const firstRight = this.#shown.slice(0, -1).findIndex((each) => each.right);
      this.#shown.splice(Math.max(firstRight, 0), 1);
    }
    this.#drawRemarks();
    this.#showInQuiz();
  }

  /** The questions cover the marks, and a round's last mistake must not go unseen. */
  #showInQuiz() {
    this.#quiz.show(this.#shown.findLast((each) => !each.right) ?? this.#shown.at(-1));
  }

  #drawRemarks() {
    const idle = this.#problem || (this.#system ? `Coaching ${this.#system.title}.` : "");
    const remarks = this.#shown.length ? this.#shown.map(drawRemark) : [idle];
    const text = remarks.map((each) => (typeof each === "string" ? each : each.textContent));
    if (text.join("") !== this.#remarks.textContent) this.#remarks.replaceChildren(...remarks);
  }
}
