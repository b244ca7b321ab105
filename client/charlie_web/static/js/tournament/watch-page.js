/**
 * @import { TournamentStatus } from "#protocol"
 * @import { Arrival } from "../ui/router.js"
 */
import { API, messageOf, requestFile } from "../net/api.js";
import { button, el, reconcile, setText } from "../ui/dom.js";
import { loadStyles } from "../ui/load-styles.js";
import { Notice } from "../ui/notice.js";
import { tablePath, tournamentPath } from "../ui/router.js";
import { saveFile } from "../ui/save-file.js";
import { drawRace, drawSkillAndLuck } from "./charts.js";
import { EntrantSheet } from "./entrant-sheet.js";
import { Feed } from "./feed.js";
import { Leaderboard } from "./leaderboard.js";
import { reachWarning, showLinks } from "./links.js";
import { OrganiserControls } from "./organiser-controls.js";
import "./styles.js";
import { unknownTournament } from "./unknown.js";
import { cardsInWords, STATE_NAMES, tally, termsInWords, winnersInWords } from "./words.js";

await loadStyles("watch");

const REFRESH_MS = 1000;
const SKILL_MEANS = "Across is skill: what the decisions cost, where 0 is perfect. Up is luck.";

/** The page at `/tournaments/{id}/watch`, which fills a projector's screen. */
export class WatchPage extends HTMLElement {
  #feed;
  #controls;
  #sheet;
  #showsLinks;
  #failure = "";
  #notice = new Notice(() => this.#attempt(async () => {}));
  #title = el("h1");
  #state = el("p", { class: "state", role: "status" });
  #terms = el("p", { class: "muted" });
  #winners = el("p", { class: "winners" });
  #ownTable = el("a", { class: "link-button" }, "My table");
  #csv = button("Download CSV", () => this.#attempt(() => this.#saveResults()), {
    class: "outlined",
  });
  #board = new Leaderboard((number) => this.#sheet.open(number));
  #race = chartPanel("race", "The race", "Chips, round by round");
  #skill = chartPanel("skill-and-luck", "Skill and luck", SKILL_MEANS);
  #code = el("img", { alt: "The code to scan, which opens the link to join" });
  #invitation = el("section", { class: "felt-panel invitation", "aria-label": "Join" });
  #cards = el("p");
  #tip = el("p");

  /** @param {string} id @param {Arrival} arrival */
  constructor(id, arrival) {
    super();
    this.#feed = new Feed(id, { everyMs: REFRESH_MS, race: true, changed: () => this.#render() });
    this.#controls = new OrganiserControls(this.#feed, (work) => this.#attempt(work));
    this.#sheet = new EntrantSheet(this.#feed);
    this.#showsLinks = arrival.isNew ?? false;
  }

  connectedCallback() {
    this.replaceChildren(this.#notice);
    this.#feed.start();
  }

  disconnectedCallback() {
    this.#feed.stop();
  }

  #render() {
    const { status, outage, unknown } = this.#feed;
    this.classList.toggle("projected", Boolean(status) && !unknown);
    if (unknown) return this.replaceChildren(unknownTournament());
    this.#notice.show(outage || this.#failure, Boolean(outage));
    if (!status) return;
    if (!this.#board.isConnected) this.#layOut(status);
    const { state, finished, graded, standings } = status;
    const showsSkill = graded && standings.some((each) => each.skill_cents !== null);
    this.dataset.state = this.#state.dataset.state = state;
    setText(this.#state, STATE_NAMES[state]);
    setText(this.#terms, [tally(standings.length, "entrant"), ...termsInWords(status)].join(" · "));
    setText(this.#winners, finished ? winnersInWords(status) : "");
    this.#ownTable.hidden = finished || this.#feed.own?.status !== "playing";
    if (status.entry) this.#ownTable.href = tablePath(status.entry.table_id);
    this.#csv.hidden = !finished;
    // Until the grades are in, the file would lack skill and luck.
    this.#csv.disabled = !graded;
    this.#controls.update();
    this.#board.update(status, showsSkill);
    this.#sheet.update();
    this.#drawCharts(status, showsSkill);
    this.#invitation.hidden = finished;
    // A code that failed to load during a restart is asked for again.
    if (!outage && !finished && this.#code.complete && !this.#code.naturalWidth) {
      this.#code.src = `${API}${this.#feed.path}/code.svg`;
    }
    setText(this.#tip, tipFor(status));
  }

  /** @param {TournamentStatus} status @param {boolean} showsSkill */
  #drawCharts(status, showsSkill) {
    const key = JSON.stringify(status.standings);
    const isPricing = status.finished && !status.graded;
    const pricing = () => el("p", { class: "pricing", role: "status" }, "Pricing the decisions…");
    this.#race.node.hidden = status.state === "waiting";
    this.#race.show(key, () => drawRace(status));
    this.#skill.node.hidden = !showsSkill && !isPricing;
    if (showsSkill) this.#skill.show(key, () => drawSkillAndLuck(status));
    else if (isPricing) this.#skill.show("pricing", pricing);
  }

  /** @param {TournamentStatus} status */
  #layOut(status) {
    document.title = `${status.name} · Charlie`;
    setText(this.#title, status.name);
    setText(this.#cards, cardsInWords(status));
    // A link that is too long for one line breaks between the house and the tournament.
    const parts = status.join_url.split(/(?=\/tournaments\/)/).map((part) => el("span", {}, part));
    const link = el("a", { href: tournamentPath(status.id) }, ...parts);
    const words = el("div", {}, el("h2", {}, "Scan to join"), link, reachWarning(status.join_url));
    this.#invitation.append(this.#code, words);
    const home = el("img", { src: "/static/icon.svg", alt: "Lobby" });
    this.append(
      el(
        "header",
        {},
        el("a", { class: "home", href: "/" }, home),
        el("div", { class: "heading" }, this.#title, this.#state, this.#terms),
        this.#winners,
        el("div", { class: "actions" }, this.#ownTable, this.#csv, this.#controls),
      ),
      this.#board,
      el("div", { class: "beside" }, this.#skill.node, this.#race.node, this.#invitation),
      el("footer", { class: "muted" }, this.#cards, this.#tip),
      this.#sheet.node,
    );
    // The first status may arrive after the visitor has moved on.
    if (this.#showsLinks && this.isConnected) showLinks(this, status);
  }

  async #saveResults() {
    const { path, status } = this.#feed;
    saveFile(await requestFile(`${path}/results.csv`, {}), `${status?.id}.csv`);
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    this.#failure = await work().then(() => "", messageOf);
    this.#render();
  }
}
customElements.define("charlie-watch", WatchPage);

/** @param {string} kind @param {string} title @param {string} caption */
function chartPanel(kind, title, caption) {
  const frame = el("div", { class: "frame" });
  const heading = el("header", {}, el("h2", {}, title), el("p", { class: "muted" }, caption));
  return {
    node: el("section", { class: `chart ${kind}`, "aria-label": title }, heading, frame),
    /** Draws again only when `key` changes. @param {string} key @param {() => Element} draw */
    show: (key, draw) => reconcile(frame, [key], String, draw),
  };
}

/** What choosing an entrant is good for. @param {TournamentStatus} status */
function tipFor({ standings, finished, organiser, rounds }) {
  if (!standings.length) return "";
  if (!finished) return organiser ? "Choose an entrant to remove them." : "";
  const someStopped = standings.some((each) => each.rounds < rounds);
  const order = someStopped ? "Those who played every round rank first. " : "";
  return `${order}Choose an entrant for their rounds.`;
}
