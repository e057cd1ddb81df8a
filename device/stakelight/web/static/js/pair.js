// Pairing. A QR code opens /p/CODE; the code is spent by this script, so a link preview can't use it up.

import { ANDROID_ADVICE, explain, request } from "./api.js";
import { byId, selectField } from "./dom.js";

const SPENT = "spent code";

const next = new URL(new URLSearchParams(location.search).get("next") ?? "", location.origin);
/** The phone page sends a viewer on to the table view. */
const destination = ["/phone", "/table", "/overlay", "/aim"].includes(next.pathname) ? next.pathname + next.search : "/phone";

const enter = () => location.replace(destination);
const isPaired = () => request("/api/campaigns").then(() => true, () => false);

function stay(problem, standing) {
  byId("problem").textContent = problem;
  byId("standing").textContent = standing;
  byId("paired").hidden = !standing;
  selectField("#code");
}

async function pair(code) {
  try {
    const { kept } = await request("/api/pair", { code });
    if (kept) return stay("", "That is not a GM's code, and this phone stays the GM's. The code still works for another phone.");
    localStorage.setItem(SPENT, code.replace(/\D/g, ""));
    enter();
  } catch (error) {
    stay(explain(error), (await isPaired()) ? "This phone is still paired as it was." : "");
  }
}

async function openLink(code) {
  // A link that is opened again, from a bookmark or by a stream overlay, is no wrong guess.
  if (localStorage.getItem(SPENT) === code && (await isPaired())) return enter();
  await pair(code);
  // This form would cover the stream. The overlay says for itself if it is not paired.
  if (next.searchParams.has("overlay") || next.pathname === "/overlay") enter();
}

byId("advice").textContent = ANDROID_ADVICE;
byId("carry-on").setAttribute("href", destination);
byId("form").onsubmit = (event) => {
  event.preventDefault();
  pair(/** @type {HTMLInputElement} */ (byId("code")).value);
};

const linked = location.pathname.match(/^\/p\/(\d+)$/i)?.[1];
if (linked) openLink(linked);
