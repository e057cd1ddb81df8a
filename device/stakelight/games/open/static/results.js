// The open game's read-only pieces, which every page shares.

import { FIRST_EXTRA, SUIT_SIGNS, cardName, chips, count, h } from "/static/js/kit.js";

/** The number of the seat that stands for nobody in particular. */
export const TABLE = FIRST_EXTRA;

/** @param {State} state @param {number} number */
export const seatOf = ({ open }, number) => (number === TABLE ? open.table : open.seats[number]);

/** @param {State} state @param {number} id */
export function numberOf({ open }, id) {
  const number = open.seats.findIndex((seat) => seat.id === id);
  return number < 0 ? TABLE : number;
}

/** @param {State} state @param {number} id */
export const nameOf = (state, id) => seatOf(state, numberOf(state, id)).character.name;

/** @param {Open.ScoredDie} die */
function die({ sides, face, fate, dropped, rerolled, exploded, hit }) {
  const [kind, shown] = fate ? ["dF", "−0+"[(face - 1) >> 1]] : [`d${sides}`, face];
  const fortune = [rerolled ? "rerolled" : dropped && "dropped", exploded && "explodes", hit > 0 && "a success", hit < 0 && "a failure"];
  return h(`li.open-die.${dropped ? "dropped" : hit > 0 ? "boon" : hit < 0 ? "complication" : ""}`,
    h("span.unseen", [`${kind} shows ${shown}`, ...fortune].filter(Boolean).join(", ")),
    h("b", { "aria-hidden": true }, shown, exploded && "!"),
    h("small", { "aria-hidden": true }, kind, hit > 0 ? " ✓" : hit < 0 && " ✗"));
}

/** @param {State} state */
function rollResult(state) {
  const [{ roll }, words] = [state.open, state.view.open.roll];
  const { success } = roll.outcome;
  const notation = roll.named?.name && roll.named.dice;
  return h("div.result.roll",
    h("div.headline",
      h("p.label", [words.seat !== TABLE && nameOf(state, roll.seat_id), roll.named?.name].filter(Boolean).map((part) => `${part} · `), h("span.notation", notation || words.title)),
      h("h2.open-total", words.total || (words.wanted ? `Throw ${words.wanted}` : "Which roll?"))),
    h("ul.open-dice", roll.outcome.dice.map(die)),
    (words.natural || words.verdict || words.source) && h("p.tags",
      words.natural && h(words.natural === 20 ? "span.tag.warn" : "span.tag.complication", `Natural ${words.natural}`),
      words.verdict && h(success ? "span.tag.boon" : "span.tag.complication", words.verdict),
      words.source && h("span.tag", words.source)));
}

/** @param {Open.PlainCard} card */
export const cardFace = (card) =>
  h(`span.open-card.${["hearts", "diamonds"].includes(card.suit) ? "red" : ""}`, { role: "img", "aria-label": cardName(card) },
    card.suit ? `${card.rank}${SUIT_SIGNS[card.suit]}` : "★");

/** The newest that a seat has drawn since the shuffle. @param {State} state @param {number} id */
export const heldCards = ({ open }, id, most = 5) => open.deck.drawn.filter((drawn) => drawn.seat_id === id).slice(-most).map(({ card }) => cardFace(card));

/** @param {State} state */
export const cardsLeft = (state) => `${count(Object.values(state.view.open.left).flat().length, "card")} left`;

/** @param {State} state */
export function turnOrder(state) {
  const { order, deck } = state.open;
  return h("ol.open-turns", (order?.turns ?? deck.drawn.slice(deck.dealt)).map(({ card, seat_id }, place) =>
    h("li", { "aria-current": place === order?.turn ? "step" : null }, cardFace(card), h("span", nameOf(state, seat_id)))));
}

/** @param {State} state */
export function lastResult(state) {
  const { last, roll, deck, order, lanes, reads } = state.open;
  const drawn = deck.drawn[deck.drawn.length - 1];
  if (last === "roll" && roll) return rollResult(state);
  if (last === "order") {
    return h("div.result", h("p.label", order ? "Order of turns" : "Dealing"), turnOrder(state),
      lanes.flat().includes(null) && h("p.tags", h("span.tag.warn", "A card can't be read. Lay it again.")));
  }
  if (last === "card" && drawn) {
    return h("div.result",
      h("div.headline", h("p.label", `${nameOf(state, drawn.seat_id)} · ${cardsLeft(state)}`), h("h2", cardName(drawn.card))),
      h("p.tags.open-hand", heldCards(state, drawn.seat_id, 8)));
  }
  return h("div.result.empty", h("h2", reads === "dice" ? "Throw any dice" : "Lay a card"), h("p.soft", "The result shows here."));
}

/** @param {State} state */
export const counter = ({ open: { counter } }, ...controls) =>
  chips(counter.size ? `${counter.name}, of ${counter.size}` : counter.name, counter.value, "stakes", ...controls);
