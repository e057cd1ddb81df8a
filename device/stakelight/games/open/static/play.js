// Play, in the open game.

import { MAX_NAME, RANKS, SUITS, SUIT_SIGNS, button, capital, captioned, closeDraft, draftAbout, draftOf, field, fold, form, h, listField, panel, problem, send, sendAndSay, tick } from "/static/js/kit.js";
import { TABLE, cardsLeft, counter, heldCards, lastResult, nameOf, numberOf, turnOrder } from "./results.js";
import { correction, everySeat, putAside, rollsOf, unfinished } from "./rolling.js";

/** @param {State} state @param {Child} otherGames */
export function play(state, otherGames) {
  const { up, last, roll, reads, order } = state.open;
  const seat = up ? numberOf(state, up.seat_id) : TABLE;
  const present = everySeat(state).filter(([number]) => !state.seats[number]?.away);
  return [
    h("div.stack",
      h("section.panel.stack", { "data-key": "result", "aria-label": "The last roll or card" },
        lastResult(state),
        last === "roll" && unfinished(state),
        putAside(state.view.open.aside),
        order && last === "order" && button("Next turn", { type: "next_turn" }, { kind: "primary" }),
        last === "roll" && roll && correction(state)),
      panel(reads === "dice" ? "Roll" : "Draw",
        captioned(reads === "dice" ? "Who throws next" : "Who draws next", present, seat, (number) => send({ type: "ready_roll", seat: number === TABLE ? null : number })),
        reads === "dice" ? rollsOf(state, seat) : drawing(state))),
    h("div.stack",
      order && last !== "order" && panel("Turns", turnOrder(state), button("Next turn", { type: "next_turn" })),
      counting(state),
      panel("Tray",
        captioned("The camera reads", [["dice", "Dice"], ["cards", "Cards"]], reads, (picked) => send({ type: "set_tray", reads: picked })),
        (reads === "cards" || state.open.deck.drawn.length > 0) && deck(state)),
      h("div.row", button("New scene", () => sendAndSay({ type: "new_scene" })), otherGames)),
  ];
}

/** A player's own tab. @param {State} state @param {number} seat */
export function player(state, seat) {
  const { up, last, order, counter: { value, size } } = state.open;
  const { roll, aside } = state.view.open;
  const { id } = state.seats[seat];
  const cards = heldCards(state, id, 54);
  return h("div.stack",
    h("section.panel.stack", { "data-key": "result", "aria-label": "The last roll or card" },
      lastResult(state),
      last === "roll" && roll?.seat === seat && unfinished(state),
      putAside(aside.filter((own) => own.seat === seat)),
      order?.turns[order.turn].seat_id === id && button("End my turn", { type: "next_turn" }, { kind: "primary" })),
    panel("Your rolls",
      up && h("div.row", { role: "status" },
        h("p.grow.due", up.seat_id === id ? "The next throw is yours." : `The next throw is ${nameOf(state, up.seat_id)}'s.`),
        up.seat_id === id && button("Cancel", { type: "ready_roll", seat: null })),
      rollsOf(state, seat)),
    cards.length > 0 && panel("Your cards", h("p.tags", cards)),
    order && last !== "order" && panel("Turns", turnOrder(state)),
    (value > 0 || size > 0) && h("section.panel", { "aria-label": "The counter" }, counter(state)));
}

/** @param {State} state */
function drawing(state) {
  const named = draftOf("open card", { rank: "A", suit: "spades" });
  /** @type {Open.PlainCard} */
  const card = named.suit ? { rank: named.rank, suit: named.suit } : { rank: "JOKER", suit: null };
  return [
    h("div.two", button("The box draws", { type: "log_cards" }), button("Order the turns", { type: "order_turns" })),
    fold("naming a card", "Name a card by hand",
      h("div.two",
        listField("Rank", named, "rank", RANKS.map((rank) => [rank, rank])),
        listField("Suit", named, "suit", [...SUITS.map((suit) => [suit, capital(suit)]), ["", "A joker"]]),
        button("Count it", { type: "log_cards", cards: [card] }),
        button("Correct the last", { type: "correct_card", card }, { off: state.open.last !== "card" }))),
  ];
}

/** @param {State} state */
function deck(state) {
  const { deck, low_first, seats, table } = state.open;
  const holders = [...seats, table].filter(({ id }) => deck.drawn.some((drawn) => drawn.seat_id === id));
  return [
    fold("left", cardsLeft(state),
      h("ul", Object.entries(state.view.open.left).map(([suit, ranks]) =>
        h("li", suit === "joker" ? `Jokers: ${ranks.length}` : [h(`span.${suit}`, { role: "img", "aria-label": suit }, SUIT_SIGNS[suit]), " ", ranks.join(" ") || "none"]))),
      h("ul.rows", holders.map(({ id, character }) => h("li", h("p.label", character.name), h("p.tags", heldCards(state, id, 54)))))),
    tick("A lane for each seat", state.settings.tray_layout === "lanes", (on) => send({ type: "change_settings", tray_layout: on ? "lanes" : "halves" })),
    h("div.two",
      captioned("First to act", [[false, "High"], [true, "Low"]], low_first, (low) => send({ type: "set_tray", low_first: low })),
      captioned("Jokers", [0, 1, 2].map((number) => [number, number]), deck.jokers, (jokers) => send({ type: "set_tray", jokers }))),
    button("The deck is shuffled", () => sendAndSay({ type: "shuffle_deck" })),
  ];
}

/** @param {State} state */
function counting(state) {
  const { name, size, value } = state.open.counter;
  const draft = draftAbout("open counter", { name, size: size || "" });
  const move = (by, sign, word) => button(sign, () => send(() => ({ type: "move_counter", by })), { name: `${name}: one ${word}`, repeats: true });
  async function save() {
    const labels = { name: "Name", size: "Full at" };
    if (await send({ type: "set_counter", name: draft.name, size: Number(draft.size) }, (message) => (draft.problem = message), { labels })) closeDraft("open counter");
  }
  return h("section.panel.stack", { "data-key": "counter", "aria-label": "The counter" },
    counter(state, h("div.choice", move(-1, "−", "less"), move(1, "+", "more"), button("Reset", { type: "set_counter", value: 0 }, { off: !value }))),
    fold("counter", "Name the counter", form(save,
      h("div.two",
        field("Name", draft, "name", { maxlength: MAX_NAME, required: true }),
        field("Full at", draft, "size", { type: "number", min: 0, max: 999, placeholder: "no end" })),
      problem(draft.problem),
      h("button", "Save"))));
}
