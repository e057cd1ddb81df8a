// An action once it is paid: saves, items, its card, and the dealer's corrections.

import { SUITS, button, capital, captioned, choice, draftOf, h, send } from "/static/js/kit.js";
import { itemButtons, nextStep } from "./action.js";
import { opened, opener, sendAndClose } from "./opened.js";
import { HALVES, VERDICTS, cardResult, suitSign } from "./results.js";
import { paidLines, present, stageWords } from "./standing.js";

const SAVES = ["acuity", "grit", "influence"].map((save) => [save, capital(save)]);

/** @param {State} state */
const keyOf = ({ cards }, what) => `${what} ${cards.showdown.number}`;
const inset = (name, ...children) => h("div.inset.stack", { "data-key": name, role: "group", "aria-label": name, "data-answer": true }, children);

/** Whoever began a save is the one who can add to it. @param {State} state @param {Cards.Hand} hand */
function saveForm(state, hand, values) {
  const payers = present(state).filter(([number]) => hand.saver === null || hand.saver === number);
  const [by, payer] = payers.find(([number]) => number === values.by) ?? payers[0] ?? [];
  const amounts = Array.from({ length: state.view.numbers.best_save - hand.saved }, (_, index) => index + 1);
  const pay = (chips) => sendAndClose({ type: "save", seat: hand.seat, by, chips, save: values.save });
  return payer && inset(`Saving ${state.seats[hand.seat].character.name}`,
    captioned("Who pays", payers.map(([number, seat]) => [number, [seat.character.name, " ", h("small.effort", h("b", seat.effort))]]), by, (number) => (values.by = number)),
    captioned("Which save", SAVES, values.save, (save) => (values.save = save)),
    h("div.field", "Effort, up to their rating in it",
      h("div.choice", amounts.map((chips) => button(`Pay ${chips}`, () => pay(chips), { kind: "suggested", off: chips > payer.effort })))));
}

/** @param {State} state */
function handLines(state, savable) {
  const lines = paidLines(state);
  return h("ul.hands", state.cards.showdown.hands.map((hand, index) => {
    const key = keyOf(state, `save ${hand.seat}`);
    const open = savable && hand.outcome === "fail" && hand.saved < state.view.numbers.best_save;
    const name = `Save ${state.seats[hand.seat].character.name}`;
    return h("li",
      h("p.grow", lines[index]),
      open && opener(hand.saved ? "More" : "Save", key, { name, kind: "suggested", values: { by: hand.seat, save: null } }),
      open && opened(key) && saveForm(state, hand, opened(key)));
  }));
}

/** The last card's half, and anyone's verdict. All that followed from them is worked out again. @param {State} state */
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
  const suits = (half) => h("div.draw", { role: "group", "aria-label": `Drawn, ${half}` },
    h("span.label", half),
    SUITS.map((suit) => button(suitSign(suit), { type: "take_card", suit, half, keyed: true })));
  const items = keyOf(state, "item");
  const beside = [opener("Item", items, { name: "Item, to make an action safe", off: showdown.hands.every((hand) => hand.made_safe) }), correctButton(state)];
  /** @type {Command} */
  const skip = { type: "close_action" };
  return h("section.panel.step.urgent", { "data-key": "card", "aria-label": "The card" },
    h("h2", draft.card ? "Before it applies" : draft.joker ? "A joker: draw again" : stageWords(state)[0]),
    handLines(state, true),
    !draft.card && h("div.field", { "data-key": "suits" }, "Lay it in the tray, or tap its suit", view.game.due_halves.map(suits)),
    opened(items) && inset("Items", itemButtons(state, showdown.hands)),
    corrections(state),
    draft.card || view.due === "yes" ? h("div.choice", beside, !draft.card && button("No card", skip)) : nextStep("It was safe", skip, { beside }));
}

/** The last action, once no card is expected. A complication that `leads` the page folds away when it has been told. @param {State} state */
export function lastAction(state, leads = false) {
  const { cards: { showdown, bets }, draft, result, view } = state;
  if (!showdown) return null;
  const panel = (...children) => h("section.panel.step", { "data-key": "result", "aria-label": "The last result" }, children);
  const inBrief = (text, control) => h("div.brief", h("p.grow.small", text), control);
  if (!showdown.card) return panel(inBrief(`${paidLines(state).join(". ")}.`, correctButton(state)), corrections(state));
  const told = draftOf("told", {});
  const telling = `${result.number} ${view.result.name} ${view.result.lines}`;
  if (leads && told.last === telling) return panel(inBrief([h("b", view.result.name), ` · ${view.result.card}`], button("Show", () => (told.last = null))));
  function goOn() {
    told.last = telling;
    scrollTo({ top: 0 });
  }
  const items = keyOf(state, "prevent");
  const off = Boolean(result.effect.nothing) || bets.length + draft.marks.length > 0;
  const spend = ([seat, { character }]) => button(character.name, () => sendAndClose({ type: "spend_item", seat }));
  const beside = [opener("Item", items, { off, name: "Item, to prevent it" }), correctButton(state)];
  return panel(
    cardResult(state, h("p.prompt", view.result.prompt)),
    !off && opened(items) && inset("Who spends an item", h("div.field", "Who spends an item to prevent it?", h("div.choice", present(state).map(spend)))),
    corrections(state),
    leads ? nextStep("Go on", goOn, { beside }) : h("div.choice", beside));
}
