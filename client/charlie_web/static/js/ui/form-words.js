/** Puts a refusal, which names fields as programs do, into the words of the form that it is about. */

const QUOTED = /\B'[^']*'|"[^"]*"/;
/** The field that a clause is about, as in "shoe.3: …" or "decks must be…". */
const SUBJECT = /(^|; )([a-z][\w.]*)(?=: | must | should )/;
/** Elsewhere in a clause, a plain word such as "name" is English already. */
const SNAKE_CASE = /\b[a-z]+_\w+/;
const PIECES = new RegExp([QUOTED, SUBJECT, SNAKE_CASE].map((each) => each.source).join("|"), "gi");
/** The server's validator says "min_bet: Input should be…". */
const VALIDATOR_SUBJECT = /: (?:Input|String|List|Value) should/g;

/**
 * @param {string} text such as "Min_bet (50) is above max_bet (10)."
 * @param {Element} form whose controls have the server's names in their `name` attributes
 */
export function inFormWords(text, form) {
  const labels = new Map(
    [...form.querySelectorAll("[name]")].map((each) => [each.getAttribute("name"), labelOf(each)]),
  );
  const worded = text.replace(PIECES, (piece, lead, subject) => {
    if (subject) return lead + (labelFor(subject.toLowerCase(), labels) ?? tidied(subject));
    // Quoted text is the user's own, and has no label.
    return labels.get(piece.toLowerCase()) || piece;
  });
  return worded.replace(VALIDATOR_SUBJECT, " should");
}

/**
 * The label for a path such as `settings.population`, or else for the list that it is a part of.
 * @param {string} path @param {Map<string | null, string>} labels
 */
function labelFor(path, labels) {
  const parts = path.split(".");
  return [path, parts[parts.length - 1], parts[0]].map((name) => labels.get(name)).find(Boolean);
}

/** For a field that the form does not show. Lists count from 0. @param {string} path */
const tidied = (path) =>
  path
    .replace(/\.(\d+)/g, (_, index) => ` ${Number(index) + 1}`)
    .replaceAll("_", " ")
    .replaceAll(".", " ");

/** A control's label, without a hint in brackets. @param {Element} control */
function labelOf(control) {
  const caption = control.querySelector("legend") ?? control.closest("label")?.firstChild;
  const label = control.getAttribute("aria-label") ?? caption?.textContent ?? "";
  return label.replace(/ \(.*\)$/, "");
}
