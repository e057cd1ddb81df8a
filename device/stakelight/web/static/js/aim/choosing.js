// The first step: which camera, and for a phone the code that it scans.

import { explain, request } from "../api.js";
import { h } from "../dom.js";
import { qrCode } from "../pieces.js";
import { page } from "../phone/store.js";

/** @typedef {{source: string, working: boolean, problem: string | null}} Standing */

/** @type {{source: string, name: string}[]} */
let choices = [];
/** @type {{url: string, qr: string[], seconds: number} | null} */
let invite = null;
let [refused, expiry, asked] = ["", 0, false];

export async function listCameras() {
  ({ choices } = await request("/api/camera/choices"));
}

async function inviteAPhone() {
  // A Pi has no clock, and the certificate needs the date.
  await request("/api/date", { time: Date.now() / 1000 }).catch(() => {});
  invite = await request("/api/camera/invite", {}, { timeout: 60000 });
  clearTimeout(expiry);
  expiry = setTimeout(() => (invite = null), 1000 * invite.seconds);
}

async function choose(source) {
  [refused, invite, asked] = ["", null, false];
  try {
    await request("/api/camera", { source }, { timeout: 60000 });
    if (source === "phone") await inviteAPhone();
    asked = true;
  } catch (error) {
    refused = explain(error);
  }
  if (source === "none" && !refused) location.assign("/");
  page.redraw();
}

/** Whether the camera that was just picked has begun to work. Says so once. @param {Standing} standing */
export function hasStarted({ working }, /** @type {boolean} */ workedBefore) {
  if (!asked || !working || (invite && workedBefore)) return false;
  [asked, invite] = [false, null];
  return true;
}

export const invitation = () => invite && h("div.stack.invite",
  qrCode(invite.qr),
  h("p", "Scan this with a phone that is on the same Wi-Fi."),
  h("p.soft.small", "Or open ", h("a", { href: invite.url }, invite.url), ". If it does not load, let Python through this computer's firewall."));

/** @param {Standing} standing */
export function cameraChoices({ source: current, problem }) {
  const option = (source, name) => h("button", { type: "button", "aria-pressed": source === current && source !== "none", onclick: () => choose(source) }, name);
  function onsubmit(event) {
    event.preventDefault();
    const field = event.target.elements.address;
    choose(field.value).then(() => refused || (field.value = "")); // it may hold a password
  }
  return [
    h("div.cameras",
      option("phone", current === "phone" ? "A phone: show a new code" : "A phone"),
      choices.map(({ source, name }) => option(source, name)),
      !choices.length && h("p.soft.small", "A webcam appears here when it is plugged in."),
      h("form", { onsubmit },
        h("label.field", "A network camera's address",
          h("input", { name: "address", required: true, autocomplete: "off", autocapitalize: "none", spellcheck: false, placeholder: current.includes("://") ? current : "http://192.168.1.30:8080/video" })),
        h("button", "Use it")),
      option("none", "No camera: key the cards in")),
    h("p.complication", { role: "alert" }, refused || (!invite && problem)),
  ];
}
