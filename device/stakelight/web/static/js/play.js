// The page of `stakelight play`: the box's screen, lights and keys, beside what the camera sees.

import { explain, follow, pause, request } from "./api.js";
import { stayAwake } from "./awake.js";
import { byId, h, render, toast } from "./dom.js";
import { startFeed } from "./feed.js";
import { gameOf, hasLanes, withGames } from "./games.js";
import { showCase, showParts } from "./simulator/display.js";
import { startKeys } from "./simulator/keys.js";
import { speakNews, speechSwitch, startListening } from "./speech.js";

const CAMERA_MS = 1000;

/** @type {State | undefined} */
let shown;
let presses = Promise.resolve();

const ready = () => [h("strong", "Ready to play"), "Play under the camera as you always do. Hold GO for the menu, which has the other games."];

/** @param {State} state */
function showState(state) {
  if (shown?.parts.camera !== state.parts.camera) showTrouble();
  shown = state;
  speakNews(state);
  byId("campaign").textContent = `${state.campaign} · ${gameOf(state).title}`;
  showCase(state, state.latest && state.latest.kind !== "start" ? state.latest.text : ready());
  render(byId("speech"), speechSwitch());
}

async function showTrouble() {
  const { source, problem, testing } = await request("/api/camera").catch(() => ({}));
  const trouble = problem || (testing && "The camera is being tested on another page, so nothing that it sees counts.");
  byId("feed").hidden = source === "none";
  render(byId("no-camera"), source === "none" && h("a.button", { href: "/aim" }, "Set up a camera"));
  render(byId("trouble"), trouble && [h("p.grow", trouble), h("a.button", { href: "/aim" }, "Set up the camera")]);
}

// Presses go one at a time, so that quick ones keep their order.
startKeys((button, hold) => (presses = presses.then(() => request("/api/sim/press", { button, hold })).catch((error) => toast(explain(error)))));
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => (byId("silent").hidden = true));
startFeed(byId("feed"), () => hasLanes(shown));
stayAwake();
follow("/api/sim/events", {
  hello: startListening,
  state: withGames("simulator", showState),
  parts: showParts,
});
(async () => {
  for (;;) {
    await pause(CAMERA_MS);
    if (!document.hidden) await showTrouble();
  }
})();
