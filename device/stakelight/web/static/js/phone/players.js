// The players' phones, as the GM sees them: an invitation for each seat, and a way to shut one out.

import { h, toast } from "../dom.js";
import { qrCode } from "../pieces.js";
import { page, post } from "./store.js";
import { button, panel } from "./widgets.js";

/** The invitation on show, and whether its seat had a phone already. */
let shown = null;

/** @param {State} state @param {number} seat */
async function invite(state, seat, network = false) {
  const { id } = state.seats[seat];
  const answer = await post("/api/invite", { seat, id, network });
  shown = answer && { ...answer, id, campaign: state.campaign, had: state.phones.includes(seat), until: Date.now() + 1000 * answer.seconds };
  if (answer) setTimeout(() => page.redraw(), 1000 * answer.seconds + 50); // a code that has run out is put away
}

/** @param {State} state @param {number} seat */
async function revoke(state, seat) {
  shown = null;
  const answer = await post("/api/revoke", { seat, id: state.seats[seat].id });
  if (answer) toast(answer.text);
}

/** @param {State} state @param {number} seat */
const invitation = (state, seat) => shown.network
  ? h("div.stack.invite",
    qrCode(shown.qr),
    h("p", `${state.seats[seat].character.name} scans this on the same Wi-Fi. It works once, for ${shown.seconds / 60} minutes.`),
    h("p.soft.small", shown.url.toLowerCase()))
  : h("div.stack.invite",
    h("p", "Phones can't reach the box while its network is off."),
    button("Switch it on", () => invite(state, seat, true), { kind: "suggested" }));

/** @param {State} state */
export function playersPanel(state) {
  const open = shown?.campaign === state.campaign ? state.seats.findIndex(({ id }) => id === shown.id) : -1;
  if (open < 0 || Date.now() > shown.until || (state.phones.includes(open) && !shown.had)) shown = null;
  return panel("Players' phones",
    h("p.soft.small", "A player with a phone makes their own choices, for their own seat alone."),
    h("ul.rows", state.seats.map(({ id, character: { name } }, seat) => h("li.stack", { "data-key": id },
      h("div.row",
        h("p.grow", name, state.phones.includes(seat) && h("span.soft.small", " · has a phone")),
        state.phones.includes(seat) && button("Shut out", () => revoke(state, seat), { name: `Shut out ${name}'s phone` }),
        shown && seat === open ? button("Hide", () => (shown = null)) : button("Invite", () => invite(state, seat), { name: `Invite ${name}` })),
      shown && seat === open && invitation(state, seat)))));
}
