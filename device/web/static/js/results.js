// The read-only pieces that the phone page and the table view share.

import { h } from "./dom.js";
import { SUIT_SIGNS, capital, cardName, count, listed } from "./words.js";

const MOST_CHIPS_DRAWN = 30;

export const title = (option) => option.split("_").map(capital).join(" ");

export function cardFace(card) {
  const red = ["hearts", "diamonds"].includes(card.suit);
  return h(red ? "div.face.red" : "div.face", { role: "img", "aria-label": cardName(card) },
    h("b", card.rank), h("span", SUIT_SIGNS[card.suit] ?? "✦"));
}

export function cardResult({ result, view }, ...extra) {
  if (!result) return h("div.result.empty", h("h2", "No card yet"), h("p.soft", "The next complication shows here."));
  const { card, list, effect, failed } = result;
  const origin = [card.source === "pick" && "Dealer's pick", list ? `List ${list}` : "House entry", card.source !== "pick" && card.half];
  return h("div.result",
    cardFace(card),
    h("div.headline",
      h("p.label", origin.filter(Boolean).join(" · ")),
      h("h2", effect.name),
      h("p.soft", failed.length ? `${listed(failed)} failed` : "Nobody failed")),
    h("ul.effects", view.result.lines.map((line) => h("li", line))),
    result.overruled && h("p.soft.small", "The entered positions overruled the half that the card landed in."),
    result.replaced && h("p.soft.small", `It replaced a waiting card: ${cardName(result.replaced)}.`),
    extra);
}

function die({ sides, face, boons, complications, success }) {
  const said = [`d${sides} shows ${face}`, boons && count(boons, "boon"), complications && count(complications, "complication"), success && "a success"];
  return h(`li.die.${boons ? "boon" : complications ? "complication" : ""}`,
    h("span.unseen", said.filter(Boolean).join(", ")),
    h("b", { "aria-hidden": true }, face),
    h("small", { "aria-hidden": true }, `d${sides} ${"▲".repeat(boons)}${"▼".repeat(complications)}${success ? "✓" : ""}`));
}

export function rollResult({ roll, view }, ...extra) {
  if (!roll) return h("div.result.empty", h("h2", "No roll yet"), h("p.soft", "The next roll shows here."));
  const { boons, complications, cancelled } = roll.tally;
  const left = roll.boons + roll.complications;
  const facts = [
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
      h("p.label", `${roll.who} · ${roll.pool.name} · ${roll.texture}`),
      boons ? h("h2.boon", count(boons, "boon")) : complications ? h("h2.complication", count(complications, "complication")) : h("h2", "Even")),
    h("ul.dice", roll.dice.map(die)),
    h("ul.effects", facts.filter(Boolean).map((fact) => h("li", capital(fact)))),
    extra);
}

/** A count with its chips in fives. The dealer's are diamonds, so the two never differ by colour alone. */
export function chips(name, number, kind, ...controls) {
  const drawn = Math.min(number, MOST_CHIPS_DRAWN);
  const fives = Array.from({ length: Math.ceil(drawn / 5) }, (_, index) => Math.min(5, drawn - 5 * index));
  return h(`div.counter.${kind}`,
    h("p", h("span.label", name), " ", h("b", number)),
    controls, // above the chips, which take more lines as they grow
    h("div.chips", { "aria-hidden": true }, fives.map((size) => h("span", Array.from({ length: size }, () => h("i")))), number > drawn && "…"));
}

export const injuryName = ({ limb, vital }) => limb ?? (vital ? "vital, no limb yet" : "nonvital, no limb yet");

export function injuries(seat) {
  if (!seat.injuries.length) return h("span.soft.small", "Unhurt");
  return h("span.tags", seat.injuries.map((injury) =>
    h(injury.vital ? "span.tag.vital" : "span.tag", `${injury.limb ?? (injury.vital ? "vital" : "nonvital")} `, h("b", injury.levels), " ")));
}

export function heldBoons(seat, { view }) {
  if (!seat.held.length) return h("span.soft.small", "No boons held");
  const last = view.expiring[seat.character.name];
  return h("span.tags", h("span.tag.boon", `${count(seat.held.length, "boon")} held`), last > 0 && h("span.tag.warn", `${last} expiring`));
}

export const opportunity = ({ who, note }) => [note || "An attempt", " · ", h("span.soft", who.length ? listed(who) : "the team")];

export const markText = ({ outcome, position }) => [position, { fail: "failed", success: "succeeded", critical: "critical" }[outcome]].filter(Boolean).join(", ");

export const WAITING = {
  "nobody marked": "It landed as safe, and nobody is marked as failing.",
  "no card due": "These outcomes call for no card.",
  reopened: "It was taken back, so the marks, the half and the suit can be changed.",
  ready: "It is ready to apply.",
};
