// The hands in the lanes, on the Play tab and the table view, and the lanes' part of the Camera tab.

import { SUIT_SIGNS, button, cardName, download, h } from "/static/js/kit.js";

const MOST_ACROSS = 5;

/** Whether the camera is following hands that are yet to be settled. @param {State} state */
export const following = ({ view, cards }) => ["dealing", "unsettled"].includes(view.lanes?.stage) && !cards.dealt;

/** @param {Cards.DealtCard} dealtcard */
function card({ rank, suit, court }) {
  const known = rank === "JOKER" ? "✦" : rank ?? (court ? "10" : "?");
  const name = rank && suit ? cardName({ rank, suit }) : { "✦": "Joker", "?": "An unread card" }[known] ?? `A card worth ${known}`;
  return h(`li.${["hearts", "diamonds"].includes(suit) ? "red" : ""}`, { "aria-label": name }, known, SUIT_SIGNS[suit]);
}

/** @param {Cards.LaneView} laneview */
function note({ outcome, payout, saved, bust, bet }) {
  if (saved) return "saved";
  if (payout) return `wins ${payout}`;
  if (bust && outcome !== "success" && outcome !== "push") return "bust";
  return outcome ?? (bet ? `bet ${bet}` : "");
}

/** @param {Cards.LaneView} own @param {number} number */
function lane(own, number) {
  const { name, cards, face_down: down, total, outcome, bust, saved, collected } = own;
  const standing = saved ? "success" : outcome ?? (number > 0 && bust ? "fail" : "");
  return h(`li.lane.${standing}.${cards.length ? "" : "idle"}.${collected ? "collected" : ""}`,
    h("h3", name),
    h("p.total", h("b", total ?? (cards.length || down ? "?" : "·")), total !== null && down && h("small", "+?")),
    h("p.note", note(own)),
    h("ul.held", down && h("li.back", { "aria-label": "A face-down card" }), cards.map(card)));
}

/** The dealer's hand and then each seat's, as they lie on the table. @param {State} state */
export function hands({ view: { lanes: { lanes } } }) {
  const across = lanes.length > MOST_ACROSS ? Math.ceil(lanes.length / 2) : lanes.length;
  return h("ul.lanes", { "aria-label": "The lanes", style: { "--across": across } }, lanes.map(lane));
}

/** It is there before the first card, so that nothing below it moves under a finger. @param {State} state */
export function lanesPanel(state) {
  const { lanes, game } = state.view;
  if (!lanes) return null;
  const open = following(state);
  return h("section.panel.step.dealt", { "data-key": "lanes", "aria-label": "The hands" },
    h("p.soft.small", { role: "status" }, lanes.prompt),
    hands(state),
    (lanes.stage !== "judged" || !game) && !state.cards.dealt && h("div.choice",
      button("Judge now", { type: "judge_hands" }, { off: !lanes.can_judge }),
      game && button("Key in", { type: "close_bets" }, { off: !state.cards.bets.length, name: "Key in the outcomes" }),
      button("Void", { type: "void_hands" }, { off: !open, name: "Void the hands" })));
}

/** @param {boolean} lanes @returns {Command} */
export const layoutCommand = (lanes) => ({ type: "change_settings", tray_layout: lanes ? "lanes" : "halves" });

/** @param {State} state */
export function zones({ settings, view }) {
  const halves = settings.tray_swapped ? ["Unsafe", "Safe"] : ["Safe", "Unsafe"];
  return view.lanes ? [...view.lanes.lanes.map(({ name }) => name), halves] : halves;
}

/** @param {State} state */
export function trayOptions({ view: { lanes } }) {
  const mat = (paper, label) => download(`Mat for ${label}`, `/api/mat?paper=${paper}${lanes ? "" : "&layout=halves"}`);
  return h("div.choice", button("Lanes", layoutCommand(!lanes), { pressed: Boolean(lanes) }), mat("a4", "A4"), mat("letter", "Letter"));
}
