// Complications, with or without a game: the waiting card, the marks, entries picked by hand and lost opportunities.

import { SUITS, SUIT_SIGNS, button, capital, captioned, cardName, choice, fold, h, listed, loneField, panel, send } from "/static/js/kit.js";
import { HALVES, VERDICTS, suitSign, whyWaiting } from "./results.js";

const OUTCOMES = VERDICTS.filter(([outcome]) => outcome !== "push"); // without bets, a push is no action at all
const POSITIONS = [[null, "By the tray"], ...HALVES];
const DUE = {
  yes: "A card is due.",
  no: "No card is due.",
  "if unsafe": "A card is due only if the action is unsafe.",
};

let picking = false;

/** @param {State} state */
export function waiting({ draft, seats, view }) {
  const failed = (seat) => view.failing.includes(seat);
  const change = (seat) => (view.paid_already ? send({ type: "toggle_failed", seat }) : mark(seat, { outcome: failed(seat) ? null : "fail" }));
  const toggle = ({ character, away, dead }, seat) => !away && !dead && button(character.name, () => change(seat), { pressed: failed(seat) });
  const suits = SUITS.map((suit) => [suit, suitSign(suit)]);
  return h("section.panel.step.urgent", { "data-key": "waiting", "data-news": true },
    h("h2", `${cardName(draft.card)} is waiting`),
    h("div.row", { role: "group", "aria-label": "Who failed" }, h("span.label", { "aria-hidden": true }, "Failed"), seats.map(toggle)),
    // Below the seats, because it gets shorter when the first is marked.
    h("p", whyWaiting(draft), draft.replaced && ` It replaced the ${cardName(draft.replaced).toLowerCase()}.`),
    choice("Suit", suits, draft.card.suit, (suit) => send({ type: "change_card", suit })),
    choice("Half", HALVES, draft.card.half, (half) => send({ type: "change_card", half })),
    view.preview && h("p.soft", `${view.preview.name}: ${view.preview.lines.join("; ")}`),
    view.overtaken && draft.card.half === "unsafe" && button("It is the last action's card", { type: "apply_draft", earlier: true }, { kind: "suggested" }),
    h("div.next", button("Discard", { type: "discard_draft" }), button("Apply", { type: "apply_draft" }, { kind: "primary" })));
}

/** The position that every mark has: null if it is left to the tray, and undefined if they differ. @param {State["draft"]} draft */
function groupPosition({ marks }) {
  const [first = null, ...others] = new Set(marks.map((each) => each.position));
  return others.length ? undefined : first;
}

/** Change one seat's mark, or with no outcome remove it. Whoever joins the action takes the group's position. @param {number} seat @param {Partial<State["draft"]["marks"][number]>} change */
export const mark = (seat, change) => send(({ draft }) => {
  const changed = { seat, position: groupPosition(draft) ?? null, ...draft.marks.find((each) => each.seat === seat), ...change };
  return { type: "set_marks", marks: [...draft.marks.filter((each) => each.seat !== seat), changed].filter((each) => each.outcome) };
});

/** What marking adds to the page goes below the seats, so that none moves as the next is being tapped. @param {State} state */
export function groupAction(state) {
  const { seats, draft, view } = state;
  const actor = ({ character: { name }, away, dead }, seat) => {
    const outcome = draft.marks.find((each) => each.seat === seat)?.outcome;
    return !away && !dead && h("li.actor",
      h("h3", name),
      choice(`${name}'s outcome`, OUTCOMES, outcome, (picked) => mark(seat, { outcome: picked === outcome ? null : picked })));
  };
  const placed = ({ seat, position }) => {
    const { name } = seats[seat].character;
    return h("div.actor", h("span", name), choice(`${name}'s position`, POSITIONS, position, (position) => mark(seat, { position })));
  };
  const placeAll = (position) => send((now) => ({ type: "set_marks", marks: now.draft.marks.map((each) => ({ ...each, position })) }));
  const marks = [...draft.marks].sort((one, other) => one.seat - other.seat);
  return panel("Group action",
    h("ul.stack", seats.map(actor)),
    marks.length > 0 && captioned("Position", POSITIONS, groupPosition(draft), placeAll),
    marks.length > 1 && fold("mixed", "Mixed positions", marks.map(placed)),
    h("div.row", { "data-key": "due" },
      h("p.grow.due", { role: "status" }, draft.joker ? "A joker. Draw another card." : marks.length ? DUE[view.due] : "Say how each did, then lay the card or enter it by hand."),
      marks.length > 0 && button("Clear", { type: "set_marks", marks: [] }, { kind: "quiet" })),
    amendOffer(state));
}

/** Seats marked straight after a card that had nobody marked may be its forgotten failures. A bet is just a bet. @param {State} state */
export function amendOffer({ view, seats, cards }) {
  const names = view.amendable.map((seat) => seats[seat].character.name);
  return names.length > 0 && !cards.bets.length && h("div.row", { "data-key": "amend" },
    h("p.grow.small.soft", `Did ${listed(names)} fail before the ${view.result.card}?`),
    button("Amend it", { type: "amend_card" }, { kind: "suggested" }));
}

/** @param {State} state */
export function byHand({ view, rules }) {
  function take({ list, suit, name }) {
    /** @type {Command} */
    const drawn = { type: "take_card", suit, half: list === 1 ? "safe" : "unsafe", keyed: true };
    return send(!suit ? { type: "pick_entry", extra: name } : picking ? { type: "pick_entry", list, suit } : drawn);
  }
  const entry = (each) => button(
    [h("b", each.suit && h(`span.${each.suit}`, { role: "img", "aria-label": each.suit }, SUIT_SIGNS[each.suit]), ` ${each.name}`), h("small", capital(each.text.replace("a lost opportunity", "no second try")))],
    () => take(each), { kind: "option" });
  const list = (number, name) => {
    const entries = view.entries.filter((each) => each.list === number);
    return entries.length > 0 && h("div.list", { role: "group", "aria-label": name }, h("h3.label", name), entries.map(entry));
  };
  return [
    choice("How it was chosen", [[false, "Card drawn"], [true, "Dealer's pick"]], picking, (value) => (picking = value)),
    h("p.soft.small", `A drawn card takes list 2 ${rules.cards.list_2 === "unsafe" ? "in any unsafe action" : "only if an unsafe action failed"}.`),
    h("div.two.lists", list(1, "List 1"), list(2, "List 2")),
    picking && list(null, "House entries"),
  ];
}

/** A note being typed is kept under what its row holds, since rows move up as others are reopened, and names change. @param {State} state */
export function lost({ lost: all, seats }) {
  const keys = all.map(({ who, note }) => `lost ${who.map((name) => seats.findIndex((seat) => seat.character.name === name))} ${note}`);
  return all.map(({ who, note }, index) => {
    const twins = keys.slice(0, index).filter((key) => key === keys[index]).length;
    const save = (text) => send({ type: "note_opportunity", index, note: text });
    return h("div.row",
      loneField(`What ${who.length ? listed(who) : "the team"} can't try again`, `${keys[index]} ${twins}`, note, save, { maxlength: 200 }),
      button("Reopen", { type: "reopen_opportunity", index }));
  });
}
