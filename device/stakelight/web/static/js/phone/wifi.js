// Moving the box to another Wi-Fi network.

import { h } from "../dom.js";
import { post } from "./store.js";
import { LITERAL, field, fold, form, problem } from "./widgets.js";

// Not a draft: those are kept in the browser's storage, where a password does not belong.
const network = { name: "", password: "" };
let trouble = "";
let sent = false;

async function join() {
  trouble = "";
  sent = Boolean(await post("/api/wifi", network, (message) => (trouble = message)));
  if (sent) network.password = "";
}

export const wifiFold = () => fold("wifi", "Join another Wi-Fi network",
  form(join,
    field("Network name", network, "name", { ...LITERAL, required: true, maxlength: 32 }),
    field("Wi-Fi password", network, "password", { ...LITERAL, type: "password", maxlength: 64 }),
    problem(trouble),
    h("div.row", h("button", "Join"))),
  h("p.soft.small", { role: "status" }, sent
    ? "Watch the box's screen, for up to a minute. If it has joined, put this phone on that network and pair it again. If not, it starts its hotspot."
    : "The box leaves this network to try. If it can't join, it starts its own hotspot. A Pi Zero joins only 2.4 GHz networks."));
