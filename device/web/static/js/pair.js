// Pairing. A QR code opens /p/CODE; the code is spent by this script, so a link preview can't use it up.

import { explain, request } from "./api.js";
import { byId } from "./dom.js";

/** The phone page sends a viewer on to the table view. */
function enter() {
  const next = new URL(new URLSearchParams(location.search).get("next") ?? "", location.origin);
  const known = ["/phone", "/table"].includes(next.pathname);
  location.replace(known ? next.pathname + next.search : "/phone");
}

async function pair(code) {
  try {
    await request("/api/pair", { code });
    enter();
  } catch (error) {
    byId("problem").textContent = explain(error);
    byId("code").select();
    return error;
  }
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  pair(byId("code").value);
};

const linked = location.pathname.match(/^\/p\/(\d+)$/i)?.[1];
// A link that is opened again, from a bookmark or by a stream overlay, has been spent by this very browser.
if (linked && (await pair(linked))) request("/api/state").then(enter, () => {});
