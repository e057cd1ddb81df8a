// The first run: choose a camera, aim it, and try a card and a throw. Nothing that the camera sees counts while this page is on show.

import { follow, pause, request } from "../api.js";
import { byId, h, render } from "../dom.js";
import { withGames } from "../games.js";
import { showCamera } from "../phone/camera.js";
import { greeted, page, showStreamed } from "../phone/store.js";
import { cameraChoices, hasStarted, invitation, listCameras } from "./choosing.js";

const LOOK_MS = 1000;
const STEPS = [
  { name: "Choose", title: "Choose a camera", test: "light" },
  { name: "Aim", title: "Aim it at the table", test: "light", fine: "The light is good.",
    text: "Prop it about 30 cm above the table, looking down. Turn the picture until it is upright for the dealer. Only what lies inside the frame counts." },
  { name: "Card", title: "Try a card", test: "card", fine: "That is well read.", text: "Lay one card face up in the middle. It counts for nothing." },
  { name: "Throw", title: "Try a throw", test: "throw", fine: "If that is what they show, all is well.",
    text: "Take the card away, and throw a few dice. They count for nothing. Clear the table before you start." },
];

let at = 0;
/** @type {import("./choosing.js").Standing} */
let standing = { source: "none", working: false, problem: null };
/** @type {{read: string[], advice: string[]} | null} */
let trial = null;
let leaving = false;

function go(step) {
  [at, trial] = [step, null];
  page.redraw();
}

const stopTesting = () => fetch("/api/camera/test", { method: "POST", body: JSON.stringify({ test: null }), keepalive: true }).catch(() => {});

async function finish() {
  leaving = true;
  await stopTesting();
  location.assign("/");
}

const findings = (fine) => h("ul.findings.stack", { role: "status" },
  !trial ? h("li.soft", "Looking…") : [
    trial.read.length > 0 && h("li.boon", `Read: ${trial.read.join(", ")}.`),
    trial.advice.map((text) => h("li", text)),
    !trial.advice.length && h("li.boon", fine),
  ]);

page.redraw = () => {
  if (!page.state) return;
  const step = STEPS[at];
  const last = at === STEPS.length - 1;
  document.querySelector("main").classList.toggle("framing", step.name === "Aim");
  render(byId("steps"), h("ol", STEPS.map(({ name }, index) => h("li", h("button", { "aria-pressed": index === at, onclick: () => go(index) }, `${index + 1} ${name}`)))));
  render(byId("step"),
    h("h2", step.title),
    at === 0 ? cameraChoices(standing) : [h("p", step.text), findings(step.fine)],
    (at > 0 || standing.working) && h("div.row",
      h("button.primary.grow", { onclick: last ? finish : () => go(at + 1) }, last ? "Start playing" : "Next"),
      !last && h("button.quiet", { onclick: finish }, "Play now")));
  const invited = at === 0 && invitation();
  render(byId("invitation"), invited);
  byId("sight").hidden = Boolean(invited) || (at === 0 && !standing.working);
  showCamera(page.state);
};

async function look() {
  const asked = at;
  const answer = await request("/api/camera/test", { test: STEPS[at].test }, { timeout: 60000 });
  if (asked === at) trial = answer;
  const worked = standing.working;
  standing = await request("/api/camera");
  if (at === 0 && hasStarted(standing, worked)) go(1);
  if (at === 0) await listCameras();
}

addEventListener("pagehide", stopTesting);
follow("/api/events", {
  hello(greeting) {
    if (greeting.role !== "gm") location.replace("/table");
    greeted();
  },
  state: withGames("phone", showStreamed),
});
(async () => {
  while (!leaving) {
    if (!document.hidden) await look().catch(() => {}); // the stream says when the box is out of reach
    page.redraw();
    await pause(LOOK_MS);
  }
})();
