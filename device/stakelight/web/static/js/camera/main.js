// This phone as the camera. Frames go by POST, since iOS opens no WebSocket to a host with its own certificate.

import { ANDROID_ADVICE, Refusal, deadline, pause } from "../api.js";
import { stayAwake } from "../awake.js";
import { byId, h, render } from "../dom.js";
import { picturesOf } from "./pictures.js";
import { steadinessOf } from "./steadiness.js";

const FRAME = "/api/camera/frame";
const FRAME_MS = 100;
const RETRY_MS = 1000;
const GIVE_UP_MS = 8000;
const MOST_TILT = 30;
const TOKEN = "camera token";
const LOST = `The box does not answer. Check that it is on, and that this phone is on its Wi-Fi. ${ANDROID_ADVICE}`;
const STOPS = {
  hidden: "Something else has the camera. Close it, and come back to this page.",
  moved: "The phone is moving. Prop it up, and let go.",
  turned: "The phone has been turned, so its halves and lanes may have changed places. Turn it back, or check the aim.",
};
const CAMERA_FAULTS = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings, then try again.",
  NotFoundError: "This device has no camera.",
};

const video = /** @type {HTMLVideoElement} */ (byId("preview"));
const show = (title, kind, ...more) => render(byId("standing"), h(`h2.${kind}`, title), more);

/** A camera's token is kept out of the cookie, which may hold this phone's pairing as the GM. */
async function post(path, body = null, { keepalive = false } = {}) {
  const token = path.startsWith(FRAME) && localStorage.getItem(TOKEN);
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { method: "POST", body, headers, keepalive, credentials: "omit", signal: deadline(GIVE_UP_MS) });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

const reason = (error) =>
  !(error instanceof Refusal) ? LOST : error.status === 401 ? "This phone is not the camera now. Scan a new code from the box's Camera page." : error.message;

const track = () => /** @type {MediaStream} */ (video.srcObject).getVideoTracks()[0];

async function openCamera() {
  const wishes = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wishes });
  video.hidden = false;
  await video.play();
}

/** @param {ReturnType<typeof steadinessOf>} steadiness */
async function film(steadiness) {
  const picture = picturesOf(video);
  /** @type {import("./pictures.js").Wanted} */
  let wanted = { side: 1280, area: [0, 0, 1, 1], silence: 2 };
  let [afresh, answeredAt] = [true, 0];

  // A locked phone runs no more of the loop below, so the box is told from here.
  document.addEventListener("visibilitychange", () => {
    afresh = true;
    if (document.hidden) post(`${FRAME}?stopped=hidden`, null, { keepalive: true }).catch(() => {});
  });

  async function stay(why) {
    afresh = true;
    show("Paused", "complication", h("p", STOPS[why]), why === "turned" && h("button.primary", { onclick: steadiness.accept }, "Use it this way"));
    await post(`${FRAME}?stopped=${why}`);
    if (why === "hidden" && !document.hidden) await (track().readyState === "ended" ? openCamera() : video.play()).catch(() => {});
    await pause(3 * FRAME_MS);
  }

  async function send() {
    const first = afresh || performance.now() - answeredAt > 1000 * wanted.silence;
    afresh = false;
    const jpeg = picture(wanted, first);
    const late = setTimeout(() => show("Not sending", "complication", h("p", LOST)), 1000 * wanted.silence);
    const answer = await post(`${FRAME}?${jpeg ? `afresh=${first}` : "same=1"}`, jpeg).finally(() => clearTimeout(late));
    afresh ||= answer.side !== wanted.side || performance.now() - answeredAt > 1000 * answer.silence && !first;
    [wanted, answeredAt] = [answer, performance.now()];
    const steep = steadiness.tilt() > MOST_TILT;
    show("Sending", "boon", h(steep ? "p.complication" : "p", steep ? `It looks more than ${MOST_TILT} degrees off straight down. Lay it flatter.` : "Carry on at the computer, or on the GM's page."));
  }

  for (;;) {
    const started = performance.now();
    const blind = document.hidden || video.paused || track().muted || track().readyState === "ended";
    const why = blind ? "hidden" : steadiness.look();
    try {
      await (why ? stay(why) : send());
    } catch (error) {
      afresh = true;
      if (error instanceof Refusal && error.status === 410) continue;
      show("Not sending", "complication", h("p", reason(error)));
      await pause(RETRY_MS);
    }
    await pause(started + FRAME_MS - performance.now());
  }
}

async function start() {
  const steadiness = steadinessOf(video);
  show("Starting", "", h("p", "Allow the camera when the browser asks."));
  try {
    await openCamera();
  } catch (error) {
    const plain = !navigator.mediaDevices && "A browser gives its camera only to an https page. Scan the code from the box's Camera page.";
    return offer(plain || CAMERA_FAULTS[/** @type {Error} */ (error).name] || "The camera did not start. Close other apps that use it, then try again.");
  }
  film(steadiness);
}

const offer = (problem) => show("This phone is the camera", "", problem && h("p.complication", problem), h("button.primary", { onclick: start }, "Start the camera"));

async function pair() {
  const code = location.hash.slice(1);
  show("Pairing", "");
  history.replaceState(null, "", location.pathname);
  try {
    if (code) localStorage.setItem(TOKEN, (await post("/api/pair", JSON.stringify({ code }))).token);
  } catch (error) {
    const spent = error instanceof Refusal && error.status === 403 && "That code is used or too old. Show a new one on the box's Camera page, and scan it.";
    if (!localStorage.getItem(TOKEN)) return show("Not paired", "complication", h("p", spent || reason(error)));
  }
  offer();
}

addEventListener("hashchange", () => location.reload()); // a new code, scanned into the same tab
stayAwake();
pair();
