// Where results are posted. The box never gives an address back, so this page can only say whether one is set.

import { request } from "../api.js";
import { h } from "../dom.js";
import { count } from "../words.js";
import { page, post } from "./store.js";
import { LITERAL, button, field, form, panel, problem } from "./widgets.js";

const ASK_EVERY_MS = 5000;

// Not a draft: those are kept in the browser's storage, where a secret does not belong.
const typed = { url: "" };
/** @type {{on: boolean, in_config: boolean, waiting: number, skipped: number, stopped: boolean, problem: string} | null} */
let posting = null;
let [trouble, timer] = ["", 0];

async function refresh() {
  const [before, found] = [JSON.stringify(posting), await request("/api/posting").catch(() => posting)];
  posting = found;
  if (JSON.stringify(found) !== before) page.redraw();
  timer = setTimeout(() => (posting?.on && !document.hidden ? refresh() : (timer = 0)), ASK_EVERY_MS);
}

/** @param {string} path @param {object} body */
async function change(path, body) {
  trouble = "";
  const answer = await post(path, body, (message) => (trouble = message));
  if (answer) [posting, typed.url] = [answer, ""];
}

/** For the GM's warnings, on any tab. */
export function postingWarning() {
  if (!timer) [timer] = [-1, refresh()];
  return posting?.stopped && [posting.problem, " ", h("a", { href: "#setup" }, "See Posting")];
}

export function postingPanel() {
  const { on, in_config, waiting, skipped, stopped } = posting ?? {};
  const facts = [on && !stopped && "Each result is posted.", waiting > 0 && `${count(waiting, "message")} waiting.`, skipped > 0 && `${count(skipped, "message")} could not be posted.`];
  return panel("Posting",
    h("p.small", { role: "status" }, on ? [posting.problem, ...facts].filter(Boolean).join(" ") : "Post each result to a Discord channel: in its settings, choose Integrations, make a webhook and copy its URL."),
    in_config ? h("p.soft.small", "The config file sets the address.") : form(() => change("/api/posting", typed),
      field(on ? "Another webhook URL" : "Webhook URL", typed, "url", { ...LITERAL, type: "password", required: true, maxlength: 1000 }),
      h("div.row", h("button", "Post there"), on && button("Stop posting", () => change("/api/posting", { url: "" }), { kind: "quiet" }))),
    stopped && button("Try again", () => change("/api/posting/resume", {})),
    problem(trouble));
}
