/** Giving up a seat at another table, so as to sit at this one. */
import { Connection } from "../net/connection.js";
import { session } from "../net/session.js";

/**
 * Takes the seat over from any tab that has it, and leaves. Hands in play are settled first.
 * @param {string} tableId
 * @returns {Promise<void>}
 */
export function leaveSeatAt(tableId) {
  return new Promise((resolve, reject) => {
    /** @type {number | null} */
    let seat = null;
    /** @param {string} [problem] */
    function finish(problem) {
      connection.close();
      if (problem) reject(new Error(problem));
      else resolve();
    }
    const connection = new Connection(tableId, {
      token: () => session.token,
      received(message) {
        if (message.type === "snapshot") {
          seat = message.seat;
          if (seat === null) finish();
          else connection.send({ type: "leave" });
        } else if (message.type === "left" && message.seat === seat) finish();
        else if (message.type === "error") finish(message.message);
      },
      lost: () => finish("your other table cannot be reached; try again"),
    });
    connection.open();
  });
}
