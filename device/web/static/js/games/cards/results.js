// The card game's read-only pieces, which the phone page and the table view share.

import { h } from "../../dom.js";
import { SUIT_SIGNS, cardName, listed } from "../../words.js";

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

export const injuryName = ({ limb, vital }) => limb ?? (vital ? "vital, no limb yet" : "nonvital, no limb yet");

export function injuries(seat) {
  if (!seat.injuries.length) return h("span.soft.small", "Unhurt");
  return h("span.tags", seat.injuries.map((injury) =>
    h(injury.vital ? "span.tag.vital" : "span.tag", `${injury.limb ?? (injury.vital ? "vital" : "nonvital")} `, h("b", injury.levels), " ")));
}

export const opportunity = ({ who, note }) => [note || "An attempt", " · ", h("span.soft", who.length ? listed(who) : "the team")];

export const markText = ({ outcome, position }) => [position, { fail: "failed", success: "succeeded", critical: "critical" }[outcome]].filter(Boolean).join(", ");

export const WAITING = {
  "nobody marked": "It landed as safe, and nobody is marked as failing.",
  "no card due": "These outcomes call for no card.",
  reopened: "It was taken back, so the marks, the half and the suit can be changed.",
  ready: "It is ready to apply.",
};
