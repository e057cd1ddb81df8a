// Play, in the card game.

import { h } from "../../dom.js";
import { send, sendAndSay } from "../../phone/store.js";
import { button, captioned, choice, fold, loneField, panel, stepper } from "../../phone/widgets.js";
import { chips } from "../../pieces.js";
import { SUIT_SIGNS, capital, cardName, listed } from "../../words.js";
import { WAITING, cardResult, injuries, injuryName } from "./results.js";

const OUTCOMES = [["fail", "Fail"], ["success", "Success"], ["critical", "Critical"]];
const HALVES = [["safe", "Safe"], ["unsafe", "Unsafe"]];
const POSITIONS = [[null, "By the tray"], ...HALVES];
const DUE = {
  yes: "A card is due.",
  no: "No card is due.",
  "if unsafe": "A card is due only if the action is unsafe.",
};

let picking = false;

export const play = (state, otherGame) => [
  h("div.stack",
    state.draft.card && waiting(state),
    h("section.panel", { "data-key": "result", "aria-label": "The last result" },
      cardResult(state, state.result && h("p.prompt", state.view.result.prompt))),
    h("div.two", counter("Stakes", "stakes", state.stakes), counter("Dealer's stack", "dealer_stack", state.dealer_stack)),
    groupAction(state)),
  h("div.stack",
    byHand(state),
    panel("Injuries", h("div", state.seats.map((seat, number) => body(state, seat, number)))),
    state.lost.length > 0 && panel("Lost opportunities", lost(state)),
    h("div.row", button("New scene", () => sendAndSay({ type: "new_scene" })), button("Deck shuffled", () => sendAndSay({ type: "shuffle" })), otherGame)),
];

function counter(name, key, number) {
  const move = (by, label, said) =>
    button(label, () => send(() => ({ type: "move_chips", [key]: by })), { name: `${name}: ${said}`, off: number + by < 0, repeats: true });
  return h("div.panel", chips(name, number, key === "stakes" ? "stakes" : "dealer", h("div.two", move(-1, "−", "one less"), move(1, "+", "one more"))));
}

function waiting({ draft, seats, view }) {
  const failed = (seat) => draft.marks.some((each) => each.seat === seat && each.outcome === "fail");
  const toggle = ({ character, away }, seat) =>
    !away && button(character.name, () => mark(seat, { outcome: failed(seat) ? null : "fail" }), { pressed: failed(seat) });
  const suits = Object.entries(SUIT_SIGNS).map(([suit, sign]) => [suit, h(`span.${suit}.sign`, { role: "img", "aria-label": capital(suit) }, sign)]);
  return h("section.panel.stack.urgent", { "data-key": "waiting" },
    h("h2", `${cardName(draft.card)} is waiting`),
    h("div.row", { role: "group", "aria-label": "Who failed" }, h("span.label", { "aria-hidden": true }, "Failed"), seats.map(toggle)),
    // Below the seats, because it gets shorter when the first is marked.
    h("p", WAITING[draft.waiting], draft.replaced && ` It replaced the ${cardName(draft.replaced).toLowerCase()}.`),
    choice("Suit", suits, draft.card.suit, (suit) => send({ type: "change_card", suit })),
    choice("Half", HALVES, draft.card.half, (half) => send({ type: "change_card", half })),
    view.preview && h("p.soft", `${view.preview.name}: ${view.preview.lines.join("; ")}`),
    h("div.two", button("Discard", { type: "discard_draft" }), button("Apply", { type: "apply_draft" }, { kind: "primary" })));
}

/** The position that every mark has: null if it is left to the tray, and undefined if they differ. */
function groupPosition({ marks }) {
  const [first = null, ...others] = new Set(marks.map((each) => each.position));
  return others.length ? undefined : first;
}

/** Change one seat's mark, or with no outcome remove it. Whoever joins the action takes the group's position. */
const mark = (seat, change) => send(({ draft }) => {
  const changed = { seat, position: groupPosition(draft) ?? null, ...draft.marks.find((each) => each.seat === seat), ...change };
  return { type: "set_marks", marks: [...draft.marks.filter((each) => each.seat !== seat), changed].filter((each) => each.outcome) };
});

/** What marking adds to the page goes below the seats, so that none moves as the next is being tapped. */
function groupAction({ seats, draft, view }) {
  const actor = ({ character: { name }, away }, seat) => {
    const outcome = draft.marks.find((each) => each.seat === seat)?.outcome;
    return !away && h("li.actor",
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
      marks.length > 0 && button("Clear", { type: "set_marks", marks: [] }, { kind: "quiet" })));
}

function byHand({ view, rules }) {
  function take({ list, suit, name }) {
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
  return panel("Complication by hand",
    choice("How it was chosen", [[false, "Card drawn"], [true, "Dealer's pick"]], picking, (value) => (picking = value)),
    h("p.soft.small", `A drawn card takes list 2 ${rules.cards.list_2 === "unsafe" ? "in any unsafe action" : "only if an unsafe action failed"}.`),
    h("div.two.lists", list(1, "List 1"), list(2, "List 2")),
    picking && list(null, "House entries"));
}

function body({ rules }, seat, number) {
  const { name } = seat.character;
  const levels = (limb, vital) => seat.injuries.find((each) => each.limb === limb && each.vital === vital)?.levels ?? 0;
  const listedLimbs = (vital) => (vital ? rules.cards.vital_limbs : rules.cards.nonvital_limbs);
  // A change of house rules can leave levels on a limb that is no longer listed, or is now of the other kind.
  const limbs = (vital) => new Set([...listedLimbs(vital), ...seat.injuries.filter((each) => each.vital === vital).map((each) => each.limb)]);
  const kind = (vital) => {
    const label = (limb) => (limb && limbs(!vital).has(limb) ? `${limb} (${vital ? "vital" : "nonvital"})` : injuryName({ limb, vital }));
    return [...limbs(vital)].map((limb) => h("div.row", { "data-key": `${vital} ${limb}` },
      h(vital ? "span.grow.complication" : "span.grow", capital(label(limb))),
      listedLimbs(vital).includes(limb) && levels(null, vital) > 0 &&
        button("Put here", { type: "assign_injury", seat: number, limb }, { name: `Put here: ${name}'s ${limb}`, kind: "suggested" }),
      stepper(`${name}'s ${label(limb)}`, levels(limb, vital), (by) => send({ type: by > 0 ? "injure" : "heal", seat: number, limb, vital }))));
  };
  return fold(name, [h("b", name, seat.away && " (away)"), " ", injuries(seat)], kind(true), kind(false));
}

/** A note being typed is kept under what its row holds, since rows move up as others are reopened, and names change. */
function lost({ lost: all, seats }) {
  const keys = all.map(({ who, note }) => `lost ${who.map((name) => seats.findIndex((seat) => seat.character.name === name))} ${note}`);
  return all.map(({ who, note }, index) => {
    const twins = keys.slice(0, index).filter((key) => key === keys[index]).length;
    const save = (text) => send({ type: "note_opportunity", index, note: text });
    return h("div.row",
      loneField(`What ${who.length ? listed(who) : "the team"} can't try again`, `${keys[index]} ${twins}`, note, save, { maxlength: 200 }),
      button("Reopen", { type: "reopen_opportunity", index }));
  });
}
