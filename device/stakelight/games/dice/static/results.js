// The dice game's read-only pieces, which the phone page and the table view share.

import { capital, count, everyone, h, listed } from "/static/js/kit.js";

export const title = (option) => option.split("_").map(capital).join(" ");

/** @param {Dice.Tally} tally */
const tallyText = ({ boons, complications }) => (boons ? count(boons, "boon") : complications ? count(complications, "complication") : "Even");

/** @param {Dice.Die} die */
function die({ sides, face, boons, complications, success }) {
  const said = [`d${sides} shows ${face}`, boons && count(boons, "boon"), complications && count(complications, "complication"), success && "a success"];
  return h(`li.die.${boons ? "boon" : complications ? "complication" : ""}`,
    h("span.unseen", said.filter(Boolean).join(", ")),
    h("b", { "aria-hidden": true }, face),
    h("small", { "aria-hidden": true }, `d${sides} ${"▲".repeat(boons)}${"▼".repeat(complications)}${success ? "✓" : ""}`));
}

/** @param {State} state */
export function rollResult({ roll, view, waiting_throws }, ...extra) {
  if (!roll) return h("div.result.empty", h("h2", "No roll yet"), h("p.soft", "The next roll shows here."));
  const { boons, complications, cancelled } = roll.tally;
  const left = roll.boons + roll.complications;
  const facts = [
    roll.dice.length === 0 && "Counted by the player",
    roll.experience && "Experience adds a boon",
    cancelled > 0 && `${count(cancelled, "pair")} cancelled`,
    view.roll.successes !== null && count(view.roll.successes, "success", "successes"),
    view.roll.hit,
    roll.spent.length > 0 && `Spent on ${listed(roll.spent.map((spent) => title(spent.option) + (spent.held ? " (held)" : "")))}`,
    roll.open && left > 0 && `${left} still to spend`,
    roll.held > 0 && `${count(roll.held, "boon")} held`,
    waiting_throws.length > 0 && `${count(waiting_throws.length, "throw")} waiting`,
  ];
  return h("div.result.roll",
    h("div.headline",
      h("p.label", [roll.who, roll.pool.name, roll.texture].filter(Boolean).join(" · ")),
      h(`h2.${boons ? "boon" : complications ? "complication" : ""}`, tallyText(roll.tally))),
    roll.dice.length > 0 && h("ul.dice", roll.dice.map(die)),
    h("ul.effects", facts.filter(Boolean).map((fact) => h("li", capital(fact)))),
    extra);
}

/** @param {Seat} seat @param {State} state */
export function heldBoons(seat, state) {
  if (!seat.held.length) return h("span.soft.small", "No boons held");
  const [number] = everyone(state).find(([, other]) => other === seat);
  const last = state.view.expiring[number];
  return h("span.tags", h("span.tag.boon", `${count(seat.held.length, "boon")} held`), last > 0 && h("span.tag.warn", `${last} expiring`));
}
