// The odds of the next card's suit.

import { SUIT_SIGNS, bar, capital, count, h, panel, percent } from "/static/js/kit.js";

/** @param {State} state */
export function odds({ view, seen, rules }) {
  const total = Object.values(view.suits).reduce((sum, left) => sum + left);
  const most = Math.max(...Object.values(view.suits));
  return panel("The next card",
    rules.cards.shuffle_every_action
      ? h("p.soft", "The deck is shuffled after every action, so earlier cards don't count.", view.lanes && " Those in the lanes do.")
      : h("p.soft", `${count(seen.length, "card")} seen since the shuffle, of a 52-card deck.`,
        seen.length >= 52 && total === 52 && " That is all of it, so these are the odds after a shuffle."),
    h("table.chart.suits", h("tbody", Object.entries(view.suits).map(([suit, left]) => h("tr",
      h("th", { scope: "row" },
        h(`span.${suit}`, { "aria-hidden": true }, SUIT_SIGNS[suit]), ` ${capital(suit)} `,
        h("small.soft", view.entries.filter((entry) => entry.suit === suit).map((entry) => entry.name).join(" / "))),
      bar(left / most),
      h("td", percent(left / total), " ", h("small.soft", `${left} of ${total}`)))))));
}
