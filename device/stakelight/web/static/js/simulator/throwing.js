// Throwing dice into the drawn tray.

import { byId, h, render } from "../dom.js";
import { shortcut } from "./keys.js";

const HANDFULS = [["d8", "d6", "d6"], ["d6", "d6"], ["d10", "d8", "d6", "d6", "d4"], ["d12", "d8"], ["d20"], ["d20", "d20"], ["d6", "d6", "d6", "d6"], ["d100", "d10"]];

/** `act(path, body)` sends a request to the simulator. */
export function startThrowing(act) {
  const handful = /** @type {HTMLSelectElement} */ (byId("handful"));
  render(handful, HANDFULS.map((names) => h("option", { value: names.join(" ") }, names.join(" + "))));

  function throwDice() {
    if (!byId("throwing").hidden) act("throw", { dice: handful.value.split(" ") });
  }

  byId("throw").onclick = throwDice;
  byId("throw-again").onclick = () => act("throw", { again: 0 });
  byId("pick-up").onclick = () => act("sweep", {});
  byId("feed").addEventListener("click", throwDice);
  addEventListener("keydown", (event) => event.repeat || (shortcut(event) === "t" && throwDice()));
}
