/**
 * What a table's full shoe holds: ordinary decks, unless it declares its own cards.
 * @import { Rules, TableView } from "#protocol"
 */

export const DECK = [..."shdc"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/**
 * How many copies of a card the full shoe holds.
 * @param {string} card @param {number} decks @param {TableView["composition"]} composition
 */
export const copiesOf = (card, decks, composition) =>
  composition ? (composition[card] ?? 0) : decks;

/** @param {Pick<Rules, "decks">} rules @param {Pick<TableView, "composition">} view */
export const shoeSize = ({ decks }, { composition }) =>
  DECK.reduce((sum, card) => sum + copiesOf(card, decks, composition), 0);

/**
 * The running count of a fresh shoe. The cards that it lacks count as seen.
 * @param {Rules} rules @param {TableView} view @param {(card: string) => number} tagOf
 */
export const startingCount = ({ decks }, { composition }, tagOf) =>
  DECK.reduce((sum, card) => sum + tagOf(card) * (decks - copiesOf(card, decks, composition)), 0);
