// The simulator page.

import { explain, follow, request } from "../api.js";
import { byId, h, render, toast } from "../dom.js";
import { startFeed } from "../feed.js";
import { gameOf, hasLanes, takesDice, withGames } from "../games.js";
import { showDeck, showTray, startDeck } from "./deck.js";
import { showCase, showParts } from "./display.js";
import { showGuide } from "./guide.js";
import { startKeys } from "./keys.js";
import { startThrowing } from "./throwing.js";

/** Requests go one at a time, so that quick presses keep their order. */
function inTurn() {
  let queue = Promise.resolve();
  return (action, body) => (queue = queue.then(() => request(`/api/sim/${action}`, body)).catch((error) => toast(explain(error))));
}

/** A result's prompt shows until the next step. */
let [resultNumber, resultRevision] = [Infinity, -1];
/** @type {State | undefined} */
let shown;
let connection = 0;

/** @param {State} state */
function showState(state) {
  if (state.result_number > resultNumber) resultRevision = state.revision;
  resultNumber = state.result_number;
  shown = state;
  byId("intro").textContent = gameOf(state).simulator?.intro ?? "Play on the keys and in the tray. The box keeps the books.";
  showCase(state, caption(state));
  showGuide(state);
  showTray(state);
  showControls();
}

function showControls() {
  const command = (order) => request("/api/command", { command: order }).catch((error) => toast(explain(error)));
  render(byId("game-controls"), shown && gameOf(shown).simulator?.controls?.(shown, { act: workTray, command, redraw: showControls, connection }));
}

/** @param {State} state */
function caption(state) {
  const { latest } = state;
  if (!latest || latest.kind === "start") return [h("strong", "Ready to play"), `Nothing has happened at this table yet. ${takesDice(state) ? "Throw some dice" : "Deal a card"}.`];
  const prompt = state.revision === resultRevision && gameOf(state).prompt?.(state);
  const hint = gameOf(state).simulator?.hint?.(state);
  return [h("p", latest.text), prompt && h("p.prompt", prompt), hint && h("p.soft.small", hint)];
}

const press = inTurn();
const workTray = inTurn();
startKeys((button, hold) => press("press", { button, hold }));
startDeck(workTray);
startThrowing(inTurn());
startFeed(byId("feed"), () => hasLanes(shown));
follow("/api/sim/events", {
  hello: () => connection++,
  state: withGames("simulator", showState),
  parts(parts) {
    showParts(parts);
    showDeck(parts);
  },
});
