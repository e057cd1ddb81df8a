// The phone page's frame: the top bar, the warnings and the tabs.

import { follow } from "../api.js";
import { byId, h, render } from "../dom.js";
import { listed } from "../words.js";
import { showCamera } from "./camera.js";
import { cardsView } from "./cards.js";
import { diceView } from "./dice.js";
import { historyView } from "./history.js";
import { oddsView } from "./odds.js";
import { setupView } from "./setup.js";
import { greeted, page, showStreamed } from "./store.js";
import { button } from "./widgets.js";

const TABS = [
  { id: "play", name: "Play", gm: true, view: (state) => (state.game === "cards" ? cardsView(state) : diceView(state)) },
  { id: "setup", name: "Set-up", gm: true, view: setupView },
  { id: "camera", name: "Camera", gm: true, view: showCamera },
  { id: "odds", name: "Odds", view: oddsView },
  { id: "history", name: "History", view: historyView },
];
const PARTS = { camera: "the camera", oled: "the screen", strip: "the LED strip", buttons: "the buttons" };
const NEW_RESULT = ["take_card", "pick_entry", "apply_draft", "roll"];
const read = new Set();
let drawn = null;

/** Results and waiting cards are at the top of Play, and the controls that lead to them are far below. */
function hasNews({ revision, latest, draft }) {
  if (!drawn || revision === drawn.revision || draft.joker) return false;
  return NEW_RESULT.includes(latest?.kind) || (draft.card && !drawn.draft.card);
}

const topBar = (state, gm) => [
  h("img", { src: "/static/icon.svg", alt: "Stakelight" }),
  h("div.grow", h("h1", state.campaign), h("p.soft.small", state.game === "cards" ? `Cards · scene ${state.scene}` : `Dice · round ${state.round}`)),
  gm && button("Undo", { type: "undo" }, { off: !state.can_undo }),
  gm && button("Redo", { type: "redo" }, { off: !state.can_redo }),
];

function warnings(state, tab) {
  const missing = Object.keys(PARTS).filter((part) => state.parts[part] === false).map((part) => PARTS[part]);
  return [
    state.unsaved && "UNSAVED: the box cannot write to its disk. Play goes on, and is saved as soon as it can be.",
    ...state.notices.filter((notice) => !read.has(notice)).map((notice) => [notice, " ", button("Got it", () => read.add(notice))]),
    state.proposed && tab.id === "play" && ["House rules are waiting for the table. ", h("a", { href: "#setup" }, "See them")],
    missing.length > 0 && tab.id === "setup" && `Not connected: ${listed(missing)}.`,
  ].filter(Boolean).map((warning) => h("p.warning", warning));
}

page.redraw = () => {
  const { state, role } = page;
  if (!state) return;
  const tabs = TABS.filter((tab) => role === "gm" || !tab.gm);
  const current = tabs.find((tab) => `#${tab.id}` === location.hash) ?? tabs[0];
  document.title = `${current.name} · Stakelight`;
  render(byId("top"), topBar(state, role === "gm"));
  render(byId("tabs"),
    role !== "gm" && h("a", { href: "/table" }, "Table"),
    tabs.map((tab) => h("a", { href: `#${tab.id}`, "aria-current": tab === current ? "page" : null }, tab.name)));
  render(byId("warnings"), warnings(state, current));
  byId("camera-view").hidden = current.id !== "camera";
  render(byId("view"), h("div.columns", { "data-key": `${current.id} ${state.game}` }, current.view(state)));
  if (current.id === "play" && hasNews(state) && !document.activeElement.matches("input:not([type=checkbox])")) scrollTo({ top: 0 });
  drawn = state;
};

addEventListener("hashchange", () => {
  page.redraw();
  document.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, 0);
});

follow("/api/events", {
  hello(hello) {
    greeted(hello);
    if (hello.role !== "gm" && !location.hash) location.replace("/table");
  },
  state: showStreamed,
  entry: (entry) => (byId("announce").textContent = entry.text),
});
