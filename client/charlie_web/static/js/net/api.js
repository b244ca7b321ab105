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

/** @typedef {{token?: string | null, body?: object, signal?: AbortSignal}} Options */

const unreachable = () =>
  Promise.reject(new ApiError("unreachable", "the house cannot be reached"));

/** A successful response. @param {string} method @param {string} path @param {Options} options */
async function send(method, path, { token, body, signal }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const options = { method, headers, signal, body: JSON.stringify(body) };
  const response = await fetch(API + path, options).catch(unreachable);
  if (response.ok) return response;
  const reply = await response.json().catch(() => null);
  throw new ApiError(
    reply?.error?.code ?? "unavailable",
    reply?.error?.message ?? `the house answered with status ${response.status}`,
  );
}

/**
 * @template Reply
 * @param {string} method @param {string} path @param {Options} options
 * @returns {Promise<Reply>}
 */
export async function request(method, path, options = {}) {
  const response = await send(method, path, options);
  return response.status === 204 ? /** @type {Reply} */ (null) : response.json().catch(unreachable);
}

/** @param {string} path @param {Options} options */
export async function requestFile(path, options) {
  return (await send("GET", path, options)).blob().catch(unreachable);
}
