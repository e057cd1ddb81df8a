// What is owed or won. Whatever has no step of its own on the page is settled or waived here.

import { button, h, send } from "/static/js/kit.js";
import { patients } from "./downtime.js";
import { heirs } from "./party.js";
import { cardResult } from "./results.js";
import { preventing, suitButtons } from "./showdown.js";
import { saving } from "./spending.js";

/** Whether the next card is for an action before the last. @param {State} state */
export const cardIsLate = ({ view }) => view.owed.find(({ kind }) => kind === "card")?.at_hand === false;

/** @param {State} state @param {Cards.OwedView} own */
function settling(state, { kind, count, seat: id }) {
  const { view, cards, seats } = state;
  const action = cardIsLate(state) ? cards.owed.find((own) => own.action).action : cards.showdown;
  const seat = seats.findIndex((own) => own.id === id);
  switch (kind) {
    case "card":
      return [
        !state.draft.card && suitButtons(view.game?.due_halves ?? ["safe", "unsafe"]),
        h("ul.hands", action.hands.map((hand) => saving(state, hand.seat) && h("li", h("p.grow", `${seats[hand.seat].character.name} failed`), saving(state, hand.seat)))),
      ];
    case "death":
      return h("div.two", button("Spare", { type: "decide_fate", seat, dies: false }), button("Dies", { type: "decide_fate", seat }, { kind: "danger" }));
    case "effort":
      return heirs(state, null, count);
    case "healing":
      return patients(state);
    default:
      return button("Take it", { type: "take_chip" }, { kind: "suggested" });
  }
}

/** Only the first of a kind can be settled, so the others are just listed. @param {State} state */
export function owedPanel(state) {
  const all = state.view.owed.filter(({ kind, at_hand: here }) => !here || (kind === "card" && state.view.game?.stage !== "card") || (kind === "death" && !state.question));
  const waive = (what) => send(what === "card" ? { type: "close_action" } : { type: "waive", what });
  function row(own, index) {
    const oldest = state.view.owed.find(({ kind }) => kind === own.kind) === own;
    return h("li.stack", { "data-key": `${own.kind} ${index}` },
      h("div.row", h("h3.grow", own.text), oldest && own.kind !== "death" && button("Waive", () => waive(own.kind), { kind: "quiet", name: `Waive: ${own.text}` })),
      oldest && settling(state, own));
  }
  return [
    state.view.game && state.result?.late && h("section.panel.step", { "data-key": "late", "aria-label": "The earlier action's card" }, cardResult(state), preventing(state)),
    all.length > 0 && h(cardIsLate(state) ? "section.panel.step.urgent" : "section.panel.step", { "data-key": "owed", "aria-label": "Still owed" },
      h("h2", "Still owed"), h("ul.stack", all.map(row))),
  ];
}
