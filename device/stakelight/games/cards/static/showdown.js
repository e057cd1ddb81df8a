// An action once it is paid: saves, items, its card, and the dealer's corrections.

import { SUITS, button, captioned, choice, draftOf, h, send } from "/static/js/kit.js";
import { nextStep } from "./action.js";
import { opened, opener } from "./opened.js";
import { HALVES, VERDICTS, cardResult, suitSign } from "./results.js";
import { inset, itemButtons, saving, unsafeSeats } from "./spending.js";
import { paidLines, stageWords } from "./standing.js";

/** @param {State} state */
const keyOf = ({ cards }, what) => `${what} ${cards.showdown.number}`;

/** @param {State} state */
const handLines = (state) =>
  h("ul.hands", paidLines(state).map((line, index) => h("li", h("p.grow", line), saving(state, state.cards.showdown.hands[index].seat))));

/** @param {("safe" | "unsafe")[]} halves */
export function suitButtons(halves) {
  const suits = (half) => h("div.draw", { role: "group", "aria-label": `Drawn, ${half}` },
    h("span.label", half),
    SUITS.map((suit) => button(suitSign(suit), { type: "take_card", suit, half, keyed: true })));
  return h("div.field", { "data-key": "suits" }, "Lay it in the tray, or tap its suit", halves.map(suits));
}

/** Whoever the complication killed may spend an item too. @param {State} state */
export function preventing(state) {
  const key = `prevent ${state.result.number}`;
  const off = Boolean(state.result.effect.nothing);
  const seats = [...state.seats.keys()].filter((seat) => !state.seats[seat].away);
  return [opener("Item", key, { off, name: "Item, to prevent it" }), !off && opened(key) && inset("Who spends an item", itemButtons(state, seats, "prevent"))];
}

/** The last card's half, and anyone's verdict. All that followed from them is played again. @param {State} state */
export function corrections(state) {
  const { hands, card } = state.cards.showdown;
  const handOf = (number) => hands.find((hand) => hand.seat === number);
  const seats = [...state.seats.entries()].filter(([number, seat]) => handOf(number) || !(seat.away || seat.dead));
  const verdict = ([seat, { character: { name } }]) =>
    h("div.field", name, choice(`Overrule ${name}`, VERDICTS, handOf(seat)?.outcome, (outcome) => send({ type: "overrule", seat, outcome })));
  return opened(keyOf(state, "overrule")) && inset("Overrule",
    card && card.source !== "pick" && captioned("The card's half", HALVES, card.half, (half) => send({ type: "move_card", half })),
    seats.map(verdict));
}

/** With nobody failed, the likeliest slip is that the card was laid before the failures were marked. @param {State} state */
export function correctButton(state) {
  const { card, hands } = state.cards.showdown;
  const forgot = card && !hands.some((hand) => hand.outcome === "fail");
  return opener(forgot ? "Amend" : "Overrule", keyOf(state, "overrule"), { name: forgot ? "Amend: someone failed, or it was the other half" : null });
}

/** Between the payout and the card. A card that waits has its own panel, and can still be saved against. @param {State} state */
export function cardPanel(state) {
  const { view, cards: { showdown }, draft } = state;
  const items = keyOf(state, "item");
  const beside = [opener("Item", items, { name: "Item, to make an action safe", off: showdown.hands.every((hand) => hand.made_safe) }), correctButton(state)];
  /** @type {Command} */
  const skip = { type: "close_action" };
  return h("section.panel.step.urgent", { "data-key": "card", "aria-label": "The card" },
    h("h2", draft.card ? "Before it applies" : draft.joker ? "A joker: draw again" : stageWords(state)[0]),
    handLines(state),
    !draft.card && suitButtons(view.game.due_halves),
    opened(items) && inset("Items", itemButtons(state, unsafeSeats(showdown.hands), "safe")),
    corrections(state),
    draft.card || view.due === "yes" ? h("div.choice", beside, !draft.card && button("No card", skip)) : nextStep("It was safe", skip, { beside }));
}

/** The last action, once no card is expected. A complication that `leads` the page folds away when it has been told. @param {State} state */
export function lastAction(state, leads = false) {
  const { cards: { showdown }, result, view } = state;
  if (!showdown) return null;
  const panel = (...children) => h("section.panel.step", { "data-key": "result", "aria-label": "The last result" }, children);
  const inBrief = (text, control) => h("div.brief", h("p.grow.small", text), control);
  if (!showdown.card || result.late) return panel(inBrief(`${paidLines(state).join(". ")}.`, correctButton(state)), corrections(state));
  const told = draftOf("told", {});
  const telling = `${result.number} ${view.result.name} ${view.result.lines}`;
  if (leads && told.last === telling) return panel(inBrief([h("b", view.result.name), ` · ${view.result.card}`], button("Show", () => (told.last = null))));
  function goOn() {
    told.last = telling;
    scrollTo({ top: 0 });
  }
  const [item, items] = preventing(state);
  const beside = [item, correctButton(state)];
  return panel(
    cardResult(state, h("p.prompt", view.result.prompt)),
    items,
    corrections(state),
    leads ? nextStep("Go on", goOn, { beside }) : h("div.choice", beside));
}
