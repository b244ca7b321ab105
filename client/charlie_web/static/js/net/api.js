/** The house's HTTP API. */

export const API = "/api/v1";

export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} text */
export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {unknown} error */
export const messageOf = (error) => sentence(error instanceof Error ? error.message : `${error}`);

/**
 * @template Reply
 * @param {string} method @param {string} path
 * @param {{token?: string | null, body?: object}} options
 * @returns {Promise<Reply>}
 */
export async function request(method, path, { token, body } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const response = await fetch(API + path, { method, headers, body: JSON.stringify(body) }).catch(
    () => Promise.reject(new ApiError("unreachable", "the house cannot be reached")),
  );
  const reply = await response.json().catch(() => null);
  if (response.ok) return reply;
  throw new ApiError(
    reply?.error?.code ?? "unavailable",
    reply?.error?.message ?? `the house answered with status ${response.status}`,
  );
}
