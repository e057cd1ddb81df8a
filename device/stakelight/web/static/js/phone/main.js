// The phone page's frame: the top bar, the warnings and the tabs.

import { follow, request } from "../api.js";
import { byId, h, render } from "../dom.js";
import { download } from "../downloads.js";
import { gameOf, games, withGames } from "../games.js";
import { speakNews, startListening } from "../speech.js";
import { listed } from "../words.js";
import { aimingSteps, showCamera } from "./camera.js";
import { storeDrafts } from "./drafts.js";
import { historyView } from "./history.js";
import { postingWarning } from "./posting.js";
import { playerView } from "./player.js";
import { setupView } from "./setup.js";
import { keepInSight } from "./sight.js";
import { greeted, page, post, sendAndSay, showStreamed } from "./store.js";
import { guardTaps } from "./taps.js";
import { button } from "./widgets.js";

/** @param {State} state */
const otherGames = (state) => games().filter(({ name }) => name !== state.game);

/** @param {State} state */
const playView = (state) =>
  gameOf(state).play(state, otherGames(state).map(({ name, title }) => button(`Play ${title.toLowerCase()}`, { type: "switch_game", game: name })));

/** @param {State} state */
const oddsView = (state) => [gameOf(state), ...otherGames(state)].map((game) => game.odds && h("div.stack", game.odds(state)));

/** What Undo and Redo do, each null if there is nothing to. A tab may have `steps` of its own. @param {State} state */
const tableSteps = (state) => ({
  undo: state.undo ? { says: state.undo, take: () => sendAndSay({ type: "undo" }) } : null,
  redo: state.can_redo ? { take: () => sendAndSay({ type: "redo" }) } : null,
});

const TABS = [
  { id: "seat", name: "My seat", only: "player", view: playerView },
  { id: "play", name: "Play", only: "gm", view: playView },
  { id: "setup", name: "Set-up", only: "gm", view: setupView },
  { id: "camera", name: "Camera", only: "gm", view: showCamera, steps: aimingSteps },
  { id: "odds", name: "Odds", view: oddsView },
  { id: "history", name: "History", view: historyView },
];
const PARTS = { camera: "the camera", oled: "the screen", strip: "the LED strip", buttons: "the buttons" };
const read = new Set();

/** @param {State} state */
function topBar(state, steps) {
  const game = gameOf(state);
  return [
    h("img", { src: "/static/icon.svg", alt: "Stakelight" }),
    h("div.grow", h("h1", state.seats[state.seat]?.character.name ?? state.campaign), h("p.soft.small", [game.title, game.moment(state)].filter(Boolean).join(" · "))),
    steps && [
      button("Undo", steps.undo?.take, { off: !steps.undo }),
      state.role === "gm" && button("Redo", steps.redo?.take, { off: !steps.redo }),
      h("p.undoes.soft", { title: steps.undo?.says }, steps.undo ? `Undo takes back: ${steps.undo.says}` : "Nothing to undo here."),
    ],
  ];
}

/** What the box is asking about something that the camera saw. It shows on every tab, as it does over every screen. @param {Box.Question} question */
const asking = ({ id, title, text, answers }) =>
  h("div.panel.stack.urgent", { "data-key": id, role: "group", "aria-label": title },
    h("div", h("h2", title), h("p", text)),
    h("div.choice", answers.map((label, answer) => button(label, () => post("/api/answer", { id, answer }), { kind: "suggested" }))));

/** @param {State} state */
function warnings(state, tab) {
  const missing = Object.keys(PARTS).filter((part) => state.parts[part] === false).map((part) => PARTS[part]);
  return [
    state.role === "player" && state.question && `The box is asking the GM: ${state.question.title}`,
    state.unsaved && [
      "UNSAVED: the box cannot write to its disk. Play goes on, and is saved as soon as it can be. Switching off loses it. ",
      state.role === "gm" && download("Download the campaign", "/api/export"),
    ],
    ...state.notices.filter((notice) => !read.has(notice)).map((notice) => [notice, " ", button("Got it", () => read.add(notice))]),
    state.settings.camera_paused && ["Camera paused. ", state.role === "gm" && button("Resume", { type: "change_settings", camera_paused: false })],
    state.role === "gm" && postingWarning(),
    state.proposed && tab.id === "play" && ["House rules are waiting for the table. ", h("a", { href: "#setup" }, "See them")],
    missing.length > 0 && tab.id === "setup" && `Not connected: ${listed(missing)}.`,
  ].filter(Boolean).map((warning) => h("p.warning", warning));
}

page.redraw = () => {
  const { state } = page;
  if (!state) return;
  const { role } = state;
  const tabs = TABS.filter((tab) => (tab.only ?? role) === role);
  const current = tabs.find((tab) => `#${tab.id}` === location.hash) ?? tabs[0];
  document.title = `${current.name} · Stakelight`;
  render(byId("top"), topBar(state, role !== "viewer" && (current.steps ?? tableSteps)(state)));
  render(byId("tabs"),
    role !== "gm" && h("a", { href: "/table" }, "Table"),
    tabs.map((tab) => h("a", { href: `#${tab.id}`, "aria-current": tab === current ? "page" : null }, tab.name)));
  byId("reaching").hidden = true;
  byId("camera-view").hidden = current.id !== "camera";
  keepInSight(state, current.id, () => {
    render(byId("question"), role === "gm" && state.question && asking(state.question));
    render(byId("warnings"), warnings(state, current));
    render(byId("view"), h("div.columns", { "data-key": `${current.id} ${state.game}` }, current.view(state)));
  });
  storeDrafts();
};

guardTaps();

addEventListener("hashchange", () => {
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
  page.redraw();
});

follow("/api/events", {
  hello(hello) {
    greeted();
    startListening();
    // A Pi has no clock of its own. If this fails, the next connection tries again.
    if (hello.role === "gm") request("/api/date", { time: Date.now() / 1000 }).catch(() => {});
    if (hello.role === "viewer" && !location.hash) location.replace("/table");
  },
  state: withGames("phone", (state) => {
    showStreamed(state);
    speakNews(state);
  }),
  entry: (entry) => (byId("announce").textContent = entry.text),
});
