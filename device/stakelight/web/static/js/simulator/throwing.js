// Throwing dice into the drawn tray.

import { byId, h, render } from "../dom.js";
import { shortcut } from "./keys.js";

const HANDFULS = [["d8", "d6", "d6"], ["d6", "d6"], ["d10", "d8", "d6", "d6", "d4"], ["d12", "d8"], ["d20"], ["d20", "d20"], ["d6", "d6", "d6", "d6"], ["d100", "d10"]];

/** `act(path, body)` sends a request to the simulator. */
export function startThrowing(act) {
  const handful = /** @type {HTMLSelectElement} */ (byId("handful"));
  render(handful, HANDFULS.map((names) => h("option", { value: names.join(" ") }, names.join(" + "))));

  const which = /** @type {HTMLSelectElement} */ (byId("which-die"));

  /** The die to throw again is the cocked one, until another is picked. @param {{lying?: string[]} | null} answer */
  function list(answer) {
    const lying = answer?.lying ?? [];
    render(which, lying.map((name, index) => h("option", { value: index }, `Die ${index + 1}: ${name}`)));
    which.selectedIndex = Math.max(0, lying.findIndex((name) => name.includes("cocked")));
    which.hidden = lying.length < 2;
  }

  async function throwDice(cocked = false) {
    if (!byId("throwing").hidden) list(await act("throw", { dice: handful.value.split(" "), cocked }));
  }

  byId("throw").onclick = () => throwDice();
  byId("throw-cocked").onclick = () => throwDice(true);
  byId("throw-again").onclick = async () => list(await act("throw", { again: Number(which.value) }));
  byId("pick-up").onclick = async () => list(await act("sweep", {}));
  byId("feed").addEventListener("click", () => throwDice());
  addEventListener("keydown", (event) => event.repeat || (shortcut(event) === "t" && throwDice()));
}
