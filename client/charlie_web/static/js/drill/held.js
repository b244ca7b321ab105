/** Where this browser holds progress that no account has yet. */
import { VISITOR_SETTINGS } from "../coach/settings.js";
import { preferences } from "../net/preferences.js";
import { recall } from "../net/storage.js";

export const VISITOR = "visitor";
/** A visitor's schedule, as the house last gave it back. */
export const VISITOR_SCHEDULE = "drill.schedule";

/** The answers and streaks that have yet to reach the house. @param {string} owner */
export const outboxOf = (owner) => `drill.outbox.${owner}`;

/** The preferences in which the first release kept a schedule. @param {string} owner */
export const releasedSchedules = (owner) =>
  [...new Set([owner, VISITOR])].map((each) => `drill.reviews.${each}`);

/** The preferences in which the first release kept the best streaks, by drill. */
export const RELEASED_BESTS = { strategy: "drill.strategy.best", counting: "drill.counting.best" };

/** Whether there is anything here for an account to take over. @param {string} owner */
export const holdsProgress = (owner) =>
  [VISITOR_SCHEDULE, VISITOR_SETTINGS, outboxOf(VISITOR), outboxOf(owner)].some(recall) ||
  [...releasedSchedules(owner), ...Object.values(RELEASED_BESTS)].some((key) =>
    preferences.get(key, null),
  );
