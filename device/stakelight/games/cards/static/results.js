// The card game's read-only pieces, which the phone page and the table view share.

import { SUIT_SIGNS, capital, cardName, h, listed } from "/static/js/kit.js";
import { markOf } from "./figure.js";

export const VERDICTS = [["fail", "Fail"], ["push", "Push"], ["success", "Success"], ["critical", "Critical"]];
export const HALVES = [["safe", "Safe"], ["unsafe", "Unsafe"]];

export const suitSign = (suit) => h(`span.${suit}.sign`, { role: "img", "aria-label": capital(suit) }, SUIT_SIGNS[suit]);

/** @param {{rank: string, suit: string}} card */
export function cardFace(card) {
  const red = ["hearts", "diamonds"].includes(card.suit);
  return h(red ? "div.face.red" : "div.face", { role: "img", "aria-label": cardName(card) },
    h("b", card.rank), h("span", SUIT_SIGNS[card.suit] ?? "✦"));
}

/** @param {State} state */
export function cardResult({ result, view, cards: { showdown }, seats }, ...extra) {
  if (!result) return h("div.result.empty", h("h2", "No card yet"), h("p.soft", "The next complication shows here."));
  const { card, list, effect, failed } = result;
  const saved = (showdown?.card ? showdown.hands : []).filter((hand) => hand.saved).map((hand) => seats[hand.seat].character.name);
  const outcomes = [failed.length > 0 && `${listed(failed)} failed`, saved.length > 0 && `${listed(saved)} saved`];
  const origin = [card.source === "pick" && "Dealer's pick", list ? `List ${list}` : "House entry", card.source !== "pick" && card.half];
  return h("div.result", { "data-news": true },
    cardFace(card),
    h("div.headline",
      h("p.label", origin.filter(Boolean).join(" · ")),
      h("h2", effect.name),
      h("p.soft", outcomes.filter(Boolean).join("; ") || "Nobody failed")),
    h("ul.effects", view.result.lines.map((line) => h("li", line))),
    result.overruled && h("p.soft.small", "The entered positions overruled the half that the card landed in."),
    result.replaced && h("p.soft.small", `It replaced a waiting card: ${cardName(result.replaced)}.`),
    extra);
}

export const kindOf = (vital) => (vital ? "vital" : "nonvital");

/** The levels of one kind that are not yet on a limb. @param {Seat} seat */
export const unplaced = (seat, vital) => seat.injuries.find((each) => each.limb === null && each.vital === vital)?.levels ?? 0;

/** @param {Seat} seat @param {Cards.LimbView[]} body */
export function injuries(seat, body) {
  if (!seat.injuries.length) return h("span.soft.small", "Unhurt");
  const tag = (vital, ...words) => h(vital ? "span.tag.vital" : "span.tag", words, " ");
  return h("span.tags",
    body.filter((limb) => limb.levels).map((limb) => tag(limb.vital, markOf(limb), `${limb.limb} `, h("b", limb.condition))),
    [true, false].map((vital) => unplaced(seat, vital) > 0 && tag(vital, `${kindOf(vital)} `, h("b", unplaced(seat, vital)))));
}

/** @param {Cards.Opportunity} opportunity */
export const opportunity = ({ who, note }) => [note || "An attempt", " · ", h("span.soft", who.length ? listed(who) : "the team")];

/** @param {State["draft"]["marks"][number]} which */
export const markText = ({ outcome, position }) => [position, { fail: "failed", push: "pushed", success: "succeeded", critical: "critical" }[outcome]].filter(Boolean).join(", ");

const WAITING = {
  "nobody marked": "Nobody is marked as failing.",
  "no card due": "These outcomes call for no card.",
  reopened: "It was taken back, so the marks, the half and the suit can be changed.",
  ready: "It is ready to apply.",
};

/** @param {State["draft"]} draft */
export const whyWaiting = (draft) => WAITING[draft.waiting];
