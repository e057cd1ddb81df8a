// The simulator page.

import { explain, follow, request } from "../api.js";
import { byId, h, render, toast } from "../dom.js";
import { startFeed } from "../feed.js";
import { WAITING } from "../results.js";
import { capital } from "../words.js";
import { showDeck, showTray, startDeck } from "./deck.js";
import { showOled, showStrip } from "./display.js";
import { showGuide } from "./guide.js";
import { startKeys } from "./keys.js";

/** Requests go one at a time, so that quick presses keep their order. */
function inTurn() {
  let queue = Promise.resolve();
  return (action, body) => (queue = queue.then(() => request(`/api/sim/${action}`, body)).catch((error) => toast(explain(error))));
}

function showState(state) {
  const cards = state.game === "cards";
  const [near, far] = cards
    ? [`Stakes ${state.stakes}`, `Dealer's stack ${state.dealer_stack}`]
    : [`Round ${state.round}`, `${capital(state.initiative)} have the initiative`];
  byId("near-end").textContent = near;
  byId("far-end").textContent = far;
  byId("strip").ariaLabel = `The LED strip. ${near}. ${far}.`;
  byId("chip-legend").textContent = cards ? "stakes · hold: dealer's stack" : "hold +: next round";
  render(byId("caption"), caption(state));
  showGuide(state);
  showTray(state);
}

function caption({ game, latest, draft, result, roll, view }) {
  if (!latest || latest.kind === "start") return [h("strong", "Ready to play"), "Nothing has happened at this table yet. Deal a card."];
  if (game === "cards" && draft.card) {
    return [h("strong", "The card is waiting"), `${WAITING[draft.waiting]} The number keys mark who failed, GO applies it and UNDO discards it.`];
  }
  const shown = game === "cards" ? result && view.result : roll && view.roll;
  const fresh = shown && ["take_card", "pick_entry", "apply_draft", "roll"].includes(latest.kind) && !latest.minor;
  return [h("p", latest.text), fresh && h("p.prompt", shown.prompt)];
}

const press = inTurn();
startKeys((button, hold) => press("press", { button, hold }));
startDeck(inTurn());
startFeed(byId("feed"));
follow("/api/sim/events", {
  state: showState,
  parts(parts) {
    showOled(parts);
    showStrip(parts);
    showDeck(parts);
  },
});
