// The table view: read-only and large. With ?overlay it has no background, for laying over a stream, and at /overlay
// it also keeps to the last roll or hand.

import { follow, pairingLink } from "./api.js";
import { stayAwake } from "./awake.js";
import { byId, h, render } from "./dom.js";
import { gameOf, withGames } from "./games.js";
import { speakNews, speechSwitch, startListening } from "./speech.js";

const lastOnly = location.pathname === "/overlay";
const overlay = lastOnly || new URLSearchParams(location.search).has("overlay");
document.documentElement.classList.toggle("last-only", lastOnly);
document.documentElement.classList.toggle("overlay", overlay);

/** Nobody scrolls a television, so on a wide screen a full table shrinks until all of it shows. */
function fit() {
  const view = byId("view");
  const wide = matchMedia("(min-aspect-ratio: 5/4) and (min-height: 30rem)").matches;
  for (let percent = 100; percent >= 40; percent -= 4) {
    view.style.fontSize = `${percent}%`;
    if (!wide || view.offsetHeight <= innerHeight + 1) break;
  }
}

/** The pairing form would cover the stream. */
const showUnpaired = () =>
  render(byId("view"), h("p.unpaired.small", "Stakelight: this overlay is not ", h("a", { href: pairingLink() }, "paired"), ". Give it a new viewer link."));

addEventListener("resize", fit);
if (!overlay) stayAwake();
follow("/api/events", {
  hello: startListening,
  state: withGames("table", (state) => {
    speakNews(state);
    render(byId("view"),
      h("header", h("h1", state.campaign), h("p.label", gameOf(state).moment(state)),
        state.settings.camera_paused && h("p.tag.warn", "Camera paused"),
        state.question && h("p.tag.warn", `The box asks: ${state.question.title}`),
        speechSwitch(), h("a.small", { href: "/phone#history" }, "History")),
      gameOf(state).table(state));
    fit();
  }),
  entry: (entry) => (byId("announce").textContent = entry.text),
}, overlay ? showUnpaired : undefined);
