// The dice game's read-only pieces, which the phone page and the table view share.

import { capital, count, h, listed, seatAt } from "/static/js/kit.js";

export const title = (option) => option.split("_").map(capital).join(" ");

/** @param {Dice.Tally} tally */
const tallyText = ({ boons, complications }) => (boons ? count(boons, "boon") : complications ? count(complications, "complication") : "Even");

/** Each kind's outline from above, in a square of 100. */
const OUTLINES = {
  4: "50,4 98,90 2,90",
  8: "50,2 97,50 50,98 3,50",
  10: "50,2 96,60 50,96 4,60",
  12: "50,3 97,38 79,94 21,94 3,38",
  20: "50,2 92,26 92,74 50,98 8,74 8,26",
  100: "50,98 96,40 50,4 4,40",
};
const SQUARE = "10,10 90,10 90,90 10,90";

/** A die of a roll, or one that waits, whose face may be unread. @param {Partial<Dice.RolledDie>} die */
function die({ sides, face, boons = 0, complications = 0, success }) {
  const said = [`d${sides} shows ${face ?? "an unread face"}`, boons && count(boons, "boon"), complications && count(complications, "complication"), success && "a success"];
  return h(`li.die.${boons ? "boon" : complications ? "complication" : ""}`, { "data-sides": sides },
    h("span.unseen", said.filter(Boolean).join(", ")),
    h("svg", { "aria-hidden": true, viewBox: "0 0 100 100" }, h("polygon", { points: OUTLINES[sides] ?? SQUARE })),
    h("b", { "aria-hidden": true }, face ?? "?"),
    h("small", { "aria-hidden": true }, `d${sides} ${"▲".repeat(boons)}${"▼".repeat(complications)}${success ? "✓" : ""}`));
}

/** @param {State["waiting_throws"]} throws */
const waiting = (throws) => throws.length > 0 && h("div.waiting", h("p.label", `${count(throws.length, "throw")} waiting`), h("ul.dice", throws[0].map(die)));

/** @param {State} state */
export function rollResult({ roll, view, waiting_throws }, ...extra) {
  if (!roll) return h("div.result.empty", h("h2", "No roll yet"), h("p.soft", "The next roll shows here."), waiting(waiting_throws));
  const { boons, complications, cancelled } = roll.tally;
  const left = roll.boons + roll.complications;
  const facts = [
    roll.dice.length === 0 && "Counted by the player",
    !roll.keyed && "Rolled by the box",
    roll.experience && "Experience adds a boon",
    cancelled > 0 && `${count(cancelled, "pair")} cancelled`,
    view.roll.successes !== null && count(view.roll.successes, "success", "successes"),
    view.roll.hit,
    roll.spent.length > 0 && `Spent on ${listed(roll.spent.map((spent) => title(spent.option) + (spent.held ? " (held)" : "")))}`,
    roll.open && left > 0 && `${left} still to spend`,
    roll.held > 0 && `${count(roll.held, "boon")} held`,
  ];
  return h("div.result.roll",
    h("div.headline",
      h("p.label", [roll.who, roll.pool.name, roll.texture].filter(Boolean).join(" · ")),
      h(`h2.${boons ? "boon" : complications ? "complication" : ""}`, tallyText(roll.tally))),
    roll.dice.length > 0 && h("ul.dice", roll.dice.map(die)),
    h("ul.effects", facts.filter(Boolean).map((fact) => h("li", capital(fact)))),
    extra,
    waiting(waiting_throws));
}

/** @param {State} state */
export function heldBoons(number, state) {
  const seat = seatAt(state, number);
  if (!seat.held.length) return h("span.soft.small", "No boons held");
  const last = state.view.expiring[number];
  return h("span.tags", h("span.tag.boon", `${count(seat.held.length, "boon")} held`), last > 0 && h("span.tag.warn", `${last} expiring`));
}
