/** Moves between the pages without page loads. */

/**
 * What to do on reaching a table, and its game if that is known. A tournament or a table for
 * friends that `isNew` shows its links.
 * @typedef {{sit?: boolean, notice?: string, game?: string, isNew?: boolean}} Arrival
 */

/** @type {(arrival?: Arrival) => void} */
let show = () => {};

/** @param {string} tableId */
export const tablePath = (tableId) => `/tables/${encodeURIComponent(tableId)}`;

/** The page for joining a tournament. @param {string} id */
export const tournamentPath = (id) => `/tournaments/${encodeURIComponent(id)}`;

/** @param {string} id */
export const watchPath = (id) => `${tournamentPath(id)}/watch`;

/** @param {string} path @param {Arrival} [arrival] */
export function navigate(path, arrival) {
  if (path !== location.pathname) history.pushState(null, "", path);
  show(arrival);
  scrollTo(0, 0);
}

/**
 * @param {(tableId: string | null, arrival: Arrival) => void} showPage
 * @returns {() => void} shows the current page afresh
 */
export function startRouter(showPage) {
  show = (arrival = {}) => {
    const id = location.pathname.match(/^\/tables\/([^/]+)/)?.[1];
    showPage(id ? decoded(id) : null, arrival);
  };
  addEventListener("popstate", () => show());
  document.addEventListener("click", followLink);
  show();
  return () => show();
}

/** @param {MouseEvent} click */
function followLink(click) {
  const link = click.target instanceof Element && click.target.closest("a[href^='/']");
  if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  navigate(link.getAttribute("href") ?? "/");
}

/** @param {string} segment */
export function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
