// A first few minutes with the box. Each step is ticked off once the table shows that it has happened.

import { byId, h, render } from "../dom.js";
import { games } from "../games.js";

const done = new Set();

/** @param {State} state */
export function showGuide(state) {
  const steps = games().flatMap((game) => game.simulator?.guide ?? []);
  for (const step of steps) if (step.happened(state)) done.add(step);
  const next = steps.find((step) => !done.has(step));
  render(byId("guide"), steps.map((step) =>
    h(done.has(step) ? "li.done" : "li", { "aria-current": step === next ? "step" : null }, h("strong", step.title), step.text)));
}
