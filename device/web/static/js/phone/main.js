// The phone page's frame: the top bar, the warnings and the tabs.

import { follow, request } from "../api.js";
import { byId, h, render } from "../dom.js";
import { listed } from "../words.js";
import { showCamera } from "./camera.js";
import { cardsView } from "./cards.js";
import { diceView } from "./dice.js";
import { historyView } from "./history.js";
import { oddsView } from "./odds.js";
import { setupView } from "./setup.js";
import { keepInSight } from "./sight.js";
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
const read = new Set();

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
  byId("camera-view").hidden = current.id !== "camera";
  keepInSight(state, current.id, () => {
    render(byId("warnings"), warnings(state, current));
    render(byId("view"), h("div.columns", { "data-key": `${current.id} ${state.game}` }, current.view(state)));
  });
};

addEventListener("hashchange", () => {
  document.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, 0);
  page.redraw();
});

follow("/api/events", {
  hello(hello) {
    greeted(hello);
    // A Pi has no clock of its own. If this fails, the next connection tries again.
    if (hello.role === "gm") request("/api/date", { time: Date.now() / 1000 }).catch(() => {});
    if (hello.role !== "gm" && !location.hash) location.replace("/table");
  },
  state: showStreamed,
  entry: (entry) => (byId("announce").textContent = entry.text),
});
